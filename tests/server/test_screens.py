"""Two people at their screens."""

import pytest

from gintui import Rules
from gintui.play import turn_bell
from gintui.play.seat import AskForHint
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, dealt

WON_BY_THE_FIRST = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, target=20)


def bells_of(user):
    rung = []
    user.app.bell = lambda: rung.append(True)
    return rung


async def test_a_friend_joins_by_code_and_the_host_is_rung_to_the_table(club, pair):
    async with pair[0].playing() as ann, pair[1].playing() as bob:
        rung = bells_of(ann)
        await ann.pick("Lobby")
        await ann.press("down", "enter", "down", "right", *["down"] * 4, "right")
        await ann.pick("Open the table")
        await ann.sees("Give your friend the code")
        await bob.pick("Lobby")
        assert "None is open" in bob.text
        await bob.press("down", "down", "enter")
        await bob.write("nothing")
        await bob.press("enter")
        assert await bob.sees("wrong, used or out of date")
        await bob.press("ctrl+u")
        await bob.write(pair[0].lobby.state.challenges[0].code.lower())
        await bob.press("enter")
        assert "Open discards *" in bob.text
        await bob.press("enter")
        assert (await ann.sees("Deadwood"), await bob.sees("Deadwood"), rung) == (True, True, [True])
    assert club.on_disk((await pair[0].matches())[0].id).rules == Rules(open_discards=True)


async def test_the_cursor_does_not_slide_on_to_a_strangers_table(club, pair):
    cat = await club.enter("cat")
    for host in (pair[1], cat):
        await host.lobby.open_challenge(Rules())
    async with pair[0].playing() as ann:
        await ann.pick("Lobby")
        await ann.press(*["down"] * 5)
        assert "Join" in ann.footer
        await pair[1].drop()
        await ann.sees("bob", present=False)
        assert "Get an opponent near your rating" in ann.text


@pytest.mark.parametrize(("seconds", "bells"), [(10, 1), (9.9, 0)])
async def test_the_bell_rings_when_a_long_wait_ends(club, pair, monkeypatch, seconds, bells):
    monkeypatch.setattr(turn_bell, "monotonic", lambda: 100)
    duel = await club.duel(*pair, dealt())
    await pair[0].drop()
    async with pair[1].playing() as bob:
        rung = bells_of(bob)
        await bob.pick("Continue")
        await bob.sees("ann is away")
        chair = await (await club.enter("ann")).sit(duel)
        await bob.sees("ann is playing")
        monkeypatch.setattr(turn_bell, "monotonic", lambda: 100 + seconds)
        await chair.play("pass")
        await bob.sees("or pass?")
        assert len(rung) == bells


async def test_home_shows_where_it_is_your_turn_as_soon_as_it_is(club, pair):
    duel = await club.duel(*pair, dealt())
    async with pair[1].playing() as bob:
        assert "Your turn" not in bob.text
        await (await pair[0].sit(duel)).play("pass")
        await bob.sees("Your turn against ann")
        await bob.sees("Continue", present=False)
        await bob.pick("Your turn")
        assert await bob.sees("or pass?")


async def test_a_match_is_claimed_from_the_menu_after_thirty_days(club, pair):
    duel = await club.duel(*pair, dealt(), days_ago=31)
    async with pair[1].playing() as bob:
        await bob.pick("Your turn")
        await bob.sees("No move for 30 days")
        await bob.press("escape")
        await bob.pick("Claim the match")
        await bob.sees("bob won: ann abandoned it")
    assert club.on_disk(duel).winner == 1


async def test_resigning_and_a_rematch(club, pair):
    duel = await club.duel(*pair, dealt())
    async with pair[0].playing() as ann, pair[1].playing() as bob:
        await ann.pick("Your turn")
        await bob.pick("Continue")
        await ann.press("escape")
        await ann.pick("Resign the match")
        await ann.pick("Yes, resign")
        await bob.sees("ann resigned")
        for user in (ann, bob):
            if "Rematch" not in user.footer:
                await user.press("enter")
        await ann.press("r")
        await ann.sees("The rematch begins when bob accepts")
        await bob.sees("Rematch?")
        await bob.press("r")
        assert (await ann.sees("won the cut"), await bob.sees("won the cut")) == (True, True)
    assert {match.id == duel: match.winner for match in await pair[1].matches()} == {True: 1, False: None}


async def test_the_lobby_tells_a_rematch_from_an_invitation(club, pair):
    await pair[0].lobby.rematch(await club.duel(*pair, WON_BY_THE_FIRST))
    await pair[1].notices()
    async with pair[1].playing(size=(40, 16)) as bob:
        await bob.pick("Lobby")
        assert await bob.sees("offers a rematch")
        await pair[0].lobby.open_challenge(Rules(), invited="bob")
        assert await bob.sees("invites you")


async def test_the_note_under_a_link_code_keeps_to_the_middle_of_a_wide_screen(pair):
    async with pair[0].playing(size=(160, 48)) as ann:
        await ann.pick("Settings")
        await ann.pick("Devices")
        await ann.press("enter")
        note = [line.strip() for line in ann.lines if "Devices." in line or "Tell nobody else" in line]
        assert [len(line) <= 64 for line in note] == [True, True]


async def test_a_match_is_exported_as_text_and_no_path_is_asked_for_or_shown(club, pair):
    await club.duel(*pair, WON_BY_THE_FIRST)
    async with pair[1].playing() as bob:
        assert "Replay" not in bob.text
        await bob.pick("Settings")
        assert ".toml" not in bob.text
        await bob.press("escape")
        await bob.pick("Matches")
        await bob.press("enter")
        await bob.pick("Export")
        await bob.press("enter")
        assert ("Transcript" in bob.text, "ann won the match" in bob.app.clipboard) == (True, True)


async def test_an_invitation_is_declined_by_its_guest_and_nobody_else(club, pair):
    cat = await club.enter("cat")
    await pair[0].lobby.open_challenge(Rules(), invited="bob")
    await cat.lobby.close_challenge((await pair[0].room()).challenges[0].number)
    async with pair[0].playing() as ann, pair[1].playing() as bob:
        await bob.pick("Lobby")
        await bob.sees("invites you")
        await bob.press(*["down"] * 5, "delete")
        assert (await bob.sees("None is open"), await ann.sees("bob has declined")) == (True, True)


async def test_a_guest_is_promised_no_waiting_table_and_warned_before_quitting_loses(club, pair):
    visitor = await club.enter("cat", guest=True)
    await club.duel(pair[0], visitor, dealt())
    await visitor.lobby.open_challenge(Rules(), with_code=True)
    async with visitor.playing() as guest:
        await guest.pick("Lobby")
        await guest.sees("waits while you")
        await guest.press("q")
        assert ("quits loses" in guest.text, guest.app._exit) == (True, False)
        await guest.app.action_quit()
        assert guest.app._exit


async def test_home_offers_the_result_of_a_match_that_ended_meanwhile(club, pair):
    await pair[0].library.resign(await club.duel(*pair, dealt()), 0)
    async with pair[1].playing() as bob:
        await bob.pick("Result")
        assert await bob.sees("ann resigned")


async def test_a_duel_has_no_hints_but_has_a_review_from_ones_own_side(club, pair):
    duel = await club.duel(*pair, dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE))
    chair = await pair[0].sit(duel)
    refused = await chair.send(AskForHint((await chair.look()).revision))
    assert "no hints" in refused.refusal.template
    async with pair[1].playing() as bob:
        await bob.press("enter", "c")
        assert (await bob.sees("your errors"), "as bob played" in bob.lines[0]) == (True, True)
