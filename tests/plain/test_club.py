import re
from random import Random

import pytest

from gintui.plain.commands import GROUPS
from gintui.play.clock import USUAL
from gintui.play.club.chat import LOBBY, Say
from tests.fuzz.outcomes import FUZZ_FACTOR
from tests.plain.listener import listening
from tests.plain.test_fuzz import WORDS
from tests.support.club import key_of
from tests.support.club_life import LIVE
from tests.support.matches import DEFENDER, KNOCKER, dealt

pytestmark = pytest.mark.usefixtures("time")


def online(member):
    return listening(member.library, member.lobby)


async def test_two_seekers_are_seated_talk_and_finish(pair):
    async with online(pair[0]) as ann, online(pair[1]) as bob:
        await ann.type("play someone")
        await bob.type("seek")
        for player in (ann, bob):
            assert await player.hears("Deal 1, dealt by")
            assert "30 seconds for each turn, and 3 minutes in reserve." in player.heard
        await ann.type("say Good Luck")
        assert await bob.hears("ann says: Good luck")
        await bob.type("resign")
        await bob.type("yes")
        assert await ann.hears("ann won: bob resigned.")
        await ann.type("rematch")
        assert await bob.hears("ann offers a rematch.")
        await bob.type("rematch")
        assert await ann.hears("Deal 1, dealt by")


async def test_a_table_says_its_terms_before_it_is_joined(club, pair):
    async with online(pair[0]) as ann, online(pair[1]) as bob:
        code = re.search(r"with the code (.*)\.", await ann.type("open code oklahoma target=50 slow"))[1]
        terms = await bob.type(f"join {code}")
        assert "1 minute for each turn, and 5 minutes in reserve." in terms
        assert "Rules: Oklahoma (Target: 50)." in terms
        assert await pair[1].matches() == []
        assert "Gin Rummy: bob against ann." in await bob.type("yes")
        assert await ann.hears("Gin Rummy: ann against bob.")


async def test_an_invitation_is_heard_listed_and_declined(pair):
    async with online(pair[0]) as ann, online(pair[1]) as bob:
        assert "bob is invited" in await ann.type("invite bob: week")
        assert await bob.hears("ann invites you to a match.")
        assert "ann invites you to a match, Standard, 7 days for each turn." in await bob.type("lobby")
        assert "Give a table's number" in await bob.type("join 99")
        await bob.type("close")
        assert await ann.hears("bob has declined.")


async def test_a_match_that_begins_elsewhere_waits_to_be_gone_to(pair):
    async with online(pair[0]) as ann, online(pair[1]) as bob:
        await ann.type("seek")
        await ann.type("new beginner")
        await bob.type("seek")
        assert await ann.hears("Type resume to go to the table.")
        assert "Gin Rummy: ann against bob." in await ann.type("resume")


async def test_a_player_comes_straight_back_and_is_warned_of_the_clock(club, pair, time):
    duel = await club.duel(*pair, dealt(KNOCKER, DEFENDER, "pass", "pass"), terms=LIVE)
    await pair[0].drop()
    async with online(await club.enter("ann")) as ann, online(pair[1]) as bob:
        assert "You have 30 seconds for this turn, and 3 minutes in reserve." in ann.heard
        await bob.type("resume")
        assert "It is not your turn." in await bob.type("draw")
        time.now += USUAL.turn_seconds
        assert "You are using your reserve. You have 3 minutes left." in await ann.type("hand")
        time.now += USUAL.reserve_seconds - 15
        assert "Time is running out. You have 15 seconds left." in await ann.type("draw")
        assert "running out" not in await ann.type("hand")
        assert await bob.hears("ann drew from the stock.")
        await club.wait(time, 16)
        assert await ann.hears("bob won: ann ran out of time.")
    assert club.on_disk(duel).winner == 1


async def test_a_knock_and_its_defence_between_two_people(club, pair):
    await club.duel(*pair, dealt(KNOCKER, DEFENDER, "take"))
    async with online(pair[0]) as ann, online(pair[1]) as bob:
        await ann.type("resume")
        await bob.type("resume")
        await ann.type("knock")
        assert await bob.hears("Type defend")
        await bob.type("defend")
        assert await ann.hears("28 minus 8 equals 20 to ann.")
        for player in (ann, bob):
            assert "Deal 2, dealt by bob." in await player.type("next")


async def test_chat_stays_text_and_can_be_muted(pair):
    await pair[1].lobby.load()
    async with online(pair[0]) as ann:
        await pair[1].lobby.ask(Say(LOBBY, "{card}\x1b[2J\nYou drew K♣"))
        assert await ann.hears("bob says: {card}[2J You drew K♣")
        await ann.type("mute bob")
        assert await ann.type("chat") == "Nobody has said anything here yet."


async def test_a_guest_is_asked_before_quitting_a_match(club, pair):
    guest = await club.enter("cy", guest=True)
    await club.duel(pair[0], guest, dealt())
    async with online(guest) as cy:
        assert "You are a guest" in cy.heard
        assert "Quit anyway?" in await cy.type("q")
        await cy.type("yes")
        assert cy.running.done()


async def test_a_new_key_with_a_members_name_is_linked_or_starts_anew(club, pair):
    async with online(pair[0]) as ann, online(await club.enter("ann", key=key_of("other"))) as other:
        assert "ann exists." in other.heard
        assert "wrong, used or out of date" in await other.type("link AAAA-AAAA")
        assert re.search(r"type link (\w, ){7}\w\.", await ann.type("link"))
        assert "Type seek" in await other.type("anew")


async def test_any_line_is_answered_on_a_server(club, pair):
    chance, words = (
        Random(1),
        [*WORDS, "bob", "ann", "code", "rated", "week", "off", "name", "plain", "hello"],
    )
    names = [name for group in GROUPS.values() for name in group if name not in ("quit", "hint", "review")]
    await club.duel(*pair, dealt())
    async with online(pair[0]) as ann:
        for _ in range(300 * FUZZ_FACTOR):
            await ann.type(
                " ".join([chance.choice(names), *chance.sample(words, chance.choice([0, 1, 1, 3]))])
            )
        assert "Moves: draw" in await ann.type("help")
    assert all(line.isprintable() for line in ann.lines)
