"""Club life, by what is on the screen."""

import re
from contextvars import copy_context
from functools import partial

import pytest
from msgspec.structs import replace

from gintui.engine.rules import RULE_KEYS
from gintui.play.clock import DAY, TimeControl
from gintui.play.club.terms import Terms
from gintui.play.club.tournaments import CancelTournament, SetEntered
from gintui.play.lobby import Notice, Seek
from gintui.server import operator
from gintui.text.phrases import Reason
from gintui.ui.common.ticker import Ticker
from gintui.ui.lobby.offer_page import RULE_GROUPS
from tests.server.test_screens import WON_BY_THE_FIRST, bells_of
from tests.support.club_life import LIVE, entered
from tests.support.matches import DEFENDER, KNOCK, KNOCKER, dealt
from tests.support.screens import playing
from tests.support.touch import TALL, tap

pytestmark = [pytest.mark.usefixtures("time"), pytest.mark.parametrize("url", [None])]
BOTH_HAVE_MOVED = dealt(KNOCKER, DEFENDER, "pass", "pass")


@pytest.fixture
def tickers(monkeypatch):
    """The countdowns that are running. Calling one is the next tick."""
    running = {}

    def count_down_to(ticker, moment):
        running.update({ticker: partial(copy_context().run, ticker._tick)}) if moment else running.pop(
            ticker, None
        )

    monkeypatch.setattr(Ticker, "count_down_to", count_down_to)
    return running


async def test_both_see_the_clock_on_every_screen_and_it_warns_once(club, pair, time, tickers):
    await club.duel(*pair, BOTH_HAVE_MOVED, terms=LIVE)
    async with pair[0].playing() as ann, pair[1].playing(size=(40, 16)) as bob:
        await ann.pick("Your turn")
        await bob.pick("Continue")
        rung = bells_of(ann)
        await ann.press("?")
        for seconds, words in ((5, "ann 0:25 +3:00"), (30, "ann 0:00 +2:55"), (165, "+0:10"), (1, "+0:09")):
            assert not rung or words == "+0:09"
            time.now += seconds
            for tick in tickers.values():
                tick()
            assert (words in ann.lines[1], words in bob.lines[1]) == (True, True), ann.text
        assert ("running out" in ann.lines[1], "running out" in bob.text, rung) == (True, False, [True])
        await ann.press("escape")
        await club.wait(time, 9)
        assert (await bob.sees("ann ran out of time"), await ann.sees("ran out of time"), tickers) == (
            True,
            True,
            {},
        )


async def test_a_table_with_no_clock_starts_no_timer(club, pair, tickers):
    await club.duel(*pair, dealt())
    async with pair[0].playing() as ann:
        await ann.pick("Your turn")
        assert ("no clock" in ann.lines[1], tickers) == (True, {})


async def test_one_key_finds_an_opponent_and_the_call_plays_no_move(club, pair):
    async with pair[0].playing() as ann, pair[1].playing() as bob:
        await ann.press("p")
        await ann.pick("Play the computer meanwhile")
        await ann.sees("Casual")
        await bob.press("p")
        assert (await bob.sees("won the cut"), await ann.sees("bob is ready to play")) == (True, True)
        await ann.type_ahead("t", "p", "k", "enter", "enter", after=0)
        assert await ann.sees("rated")
    assert [club.on_disk(each.id).current.moves for each in await pair[1].matches()] == [()]


async def test_the_call_shows_whose_clock_runs_and_goes_when_the_match_does(
    club, pair, time, tickers, monkeypatch
):
    monkeypatch.setattr("gintui.play.transitions.first_dealer", lambda _cut: 0)
    async with pair[0].playing() as ann:
        await ann.press("p")
        await ann.pick("Go back, and keep looking")
        await pair[1].lobby.ask(Seek(True))
        await ann.sees("It is bob's turn")
        time.now += 20
        await (await pair[1].sit((await pair[1].matches())[0].id)).play("pass")
        await ann.sees("Your clock is running")
        time.now += 8
        for tick in tickers.values():
            tick()
        assert "0:52" in ann.lines[1]
        await club.wait(time, 52)
        await ann.sees("Your match has begun", present=False)
        assert ("against bob is over" in ann.text, tickers) == (True, {})


async def test_a_player_who_turns_down_the_call_is_told_that_the_clock_runs(club, pair):
    async with pair[0].playing() as ann:
        await ann.press("p")
        await ann.pick("Go back, and keep looking")
        await pair[1].lobby.ask(Seek(True))
        await ann.sees("Your match has begun")
        await ann.press("escape")
        assert ("The clock runs on" in ann.text, "New match" in ann.text) == (True, True)


def test_an_invitation_shows_every_rule_once(url):
    assert sorted(" ".join(RULE_GROUPS.values()).split()) == sorted(RULE_KEYS)


async def test_an_invitation_to_a_member_who_is_not_on_is_accepted_from_home_after_its_rules(club, pair):
    await pair[1].drop()
    async with pair[0].playing() as ann:
        await ann.pick("Lobby")
        await ann.press(*["down"] * 4, "enter", "down", "enter", "enter")
        await ann.press("down", "down", "left", "down", "right", "down", "down", "down", "right")
        await ann.pick("Send the invitation")
        assert "bob is invited" in ann.text
        await ann.press("enter")
        assert all(words in ann.text for words in ("◂ 7 days ▸", "◂ yes ▸", "◂ Classic ▸"))
    async with (await club.enter("bob")).playing() as bob:
        await bob.sees("Invitation")
        await bob.pick("Invitation")
        assert all(words in bob.text for words in ("ann invites you", "7 days", "Classic", "Gin bonus"))
        await bob.press("enter")
        assert await bob.sees("7 days · rated")


async def test_a_crossed_rematch_offer_is_dropped_and_no_notice_covers_the_prompt(club, pair):
    old = await club.duel(*pair, WON_BY_THE_FIRST)
    await pair[0].lobby.rematch(old)
    (offer,) = await pair[1].notices()
    async with pair[1].playing() as bob:
        await bob.app.resume(await pair[1].lobby.rematch(old))
        await bob.settle()
        before = bob.text
        pair[1].connection.news.put_nowait(offer)
        await bob.settle()
        assert bob.text == before
        await club.database.write(operator.say, "Tea is ready")
        await bob.sees("Tea is ready")
        assert "or pass?" in bob.text or "The match will wait" in bob.text


async def test_one_key_goes_round_the_matches_that_wait_the_most_urgent_first(club, pair, time):
    cat, dan = await club.enter("cat"), await club.enter("dan")
    for opponent, days in ((pair[1], 3), (cat, 1)):
        await club.duel(pair[0], opponent, dealt(), terms=Terms(TimeControl(days * DAY)))
    await club.duel(dan, pair[0], dealt())
    time.now += DAY - 2.5 * 3600
    async with pair[0].playing() as ann:
        assert "cat and 1 more · 2 h left" in ann.text
        for name in ("cat", "bob"):
            await ann.press("n")
            assert name in ann.lines[0]
            await ann.press("p")
            assert "n Next match" in ann.footer
        await ann.press("n")
        assert "No other match is waiting" in ann.text


async def test_typing_never_plays_a_move_whatever_arrives_meanwhile(club, pair):
    duel = await club.duel(*pair, dealt(dealer=0))
    chair = await pair[1].sit(duel)
    async with pair[0].playing() as ann:
        await ann.pick("Continue")
        await ann.write("/take a quick")
        await chair.play("pass")
        pair[0].connection.news.put_nowait(Notice(Reason("Come", {}), begun="duel-other", is_urgent=True))
        await ann.write(" peek, 1st")
        await ann.press("enter", "t", "enter", "enter")
        assert ("take a quick peek, 1st" in ann.text, len(club.on_disk(duel).current.moves)) == (True, 1)
        await ann.press("escape")
        assert "Your match has begun" in ann.text


async def test_a_phrase_is_one_key_and_is_read_in_the_readers_language(club, pair):
    duel = await club.duel(*pair, dealt())
    async with pair[0].playing() as ann:
        await ann.pick("Your turn")
        await ann.press("f3")
        assert "ann: Good luck" in ann.lines[1]
    async with pair[1].playing(language="ja") as bob:
        await bob.press("enter")
        assert "ann: よろしく" in bob.lines[1]
        await bob.press("/", "tab", "enter", "ctrl+n", "enter")
        assert ("よろしく" in "".join(bob.lines[:10]), pair[1].lobby.chat(duel)[-1].text) == (False, "hello")


async def test_on_a_phone_a_phrase_is_one_tap_and_only_the_field_brings_the_keyboard(club, pair):
    async with pair[0].playing(size=TALL) as ann:
        await tap(ann, "Lobby", "Talk", "Good luck")
        assert ("ann Good luck" in ann.text, ann.cursor) == (True, None)
        await tap(ann, "Tap here to type")
        assert ann.cursor
        await ann.write("anyone?")
        await tap(ann, "Send")
        assert "ann anyone?" in ann.text


async def test_a_guest_is_not_asked_to_type_what_would_be_refused(club):
    async with (await club.enter("cat", guest=True)).playing() as cat:
        await tap(cat, "Lobby", "Talk")
        assert ("only the phrases" in cat.text, cat.cursor) == (True, None)
        await cat.press("tab", "enter")
        assert "cat (guest) Hello" in cat.text


@pytest.mark.parametrize(("is_browser", "advice"), [(True, "choose a name"), (False, "an ssh key")])
async def test_a_guest_is_told_how_to_join_before_filling_in_a_tournament(club, pair, is_browser, advice):
    await entered([pair[0]])
    guest = await club.enter("cat", guest=True)
    guest.lobby.welcome = replace(guest.lobby.welcome, is_browser=is_browser)
    async with guest.playing() as cat:
        await tap(cat, "Lobby", "Tournaments", "Schedule a tournament")
        assert (advice in cat.text, "Rounds" in cat.text) == (True, False)
        await cat.press("down", "enter")
        await tap(cat, "Sign up")
        assert advice in cat.text


async def test_watching_from_the_lobby_and_then_replaying(club, pair):
    duel = await club.duel(*pair, dealt(target=20))
    first, second = [await member.sit(duel) for member in pair]
    async with (await club.enter("cat")).playing() as cat:
        await cat.pick("Lobby")
        await cat.press(*["down"] * 5, "enter")
        for chair, move in zip((first, first, second), WON_BY_THE_FIRST.current.moves, strict=True):
            assert "9♠" not in cat.text
            await chair.play(move)
            await cat.settle()
        assert ("ann won the match" in cat.text, "9♠" in cat.text) == (True, True)
        await cat.press("enter")
        assert "All cards open" in cat.text


async def test_a_member_schedules_a_tournament_and_is_taken_from_its_standings_to_each_table(
    club, pair, time
):
    cat = await club.enter("cat")
    async with pair[0].playing() as ann:
        await ann.pick("Lobby")
        await ann.press(*["down"] * 3, "enter", "enter")
        await ann.pick("Starts")
        await ann.write("yesterday")
        await ann.press("enter")
        assert "is not a time" in ann.text
        await ann.press("ctrl+u")
        await ann.write("19:35")
        await ann.press("enter")
        await ann.pick("Schedule it")
        assert "Starts in 5:00, at 19:35" in ann.text
        for member in (pair[1], cat):
            await member.lobby.ask(SetEntered(1, True))
        await ann.sees("cat")
        await ann.press("escape")
        await ann.sees("3 players")
        await ann.press("down", "enter")
        await club.wait(time, 300)
        await ann.sees("Round 1 · ann's tournament")
        await pair[1].library.resign((await pair[1].matches())[0].id, 1)
        await ann.sees("Esc Standings")
        assert "Rematch" not in ann.footer
        await ann.press("escape")
        await ann.sees("Round 2 begins in 0:30")
        assert re.search(r"R1 +Pts +Tie-break\s+1 +ann +1 +1 ", ann.text), ann.text
        await ann.press("enter")
        assert "Won 1, lost 0" in ann.text
        await club.wait(time, 30)
        assert await ann.sees("Round 2 · ann's tournament")


async def test_with_no_server_none_of_it_shows(folders, url):
    async with playing(folders) as user:
        home = user.text
        await user.press("p", "n", "/", "f3")
        assert (user.text, "someone" in home) == (home, False)
        await user.press("enter", "enter", "/")
        assert ("/ does nothing here" in user.text, "Talk" in user.text) == (True, False)
        await user.press("?", "right", *["pagedown"] * 9)
        assert ("With the mouse" in user.text, "On a server" in user.text) == (True, False)


@pytest.mark.parametrize("keys", [(), ("?",), ("/",)])
async def test_a_defence_that_the_clock_has_played_leaves_the_screen(club, pair, time, keys):
    await club.duel(*pair, dealt(KNOCKER, DEFENDER, "take", KNOCK), terms=LIVE)
    async with pair[1].playing() as bob:
        await bob.pick("Your turn")
        await bob.sees("shows your hand")
        await bob.press(*keys)
        assert "shows your hand" not in bob.text or not keys
        await club.wait(time, 30)
        await bob.press(*["escape"] * len(keys))
        assert await bob.sees("Next deal")


async def test_a_second_press_of_play_someone_does_not_pass(club, pair, monkeypatch):
    monkeypatch.setattr("gintui.play.transitions.first_dealer", lambda _cut: 0)
    await pair[0].lobby.ask(Seek(True))
    async with pair[1].playing() as bob:
        await bob.press("p")
        await bob.sees("or pass?")
        for pause in (0.5, 0.15, 0.15, 0.15):
            await bob.type_ahead("p", after=pause)
        assert "p came before the cards" in bob.text
        await bob.press("p")
        assert await bob.sees("ann's turn")


async def test_home_names_a_tournament_until_it_is_cancelled(pair, time):
    async with pair[0].playing() as ann:
        number = await entered([pair[1]], starts=time.now + 600)
        assert await ann.sees("Tournament: Friday")
        await pair[1].lobby.ask(CancelTournament(number))
        assert await ann.sees("Tournament", present=False)
