"""A move is played only if the player named it or plainly saw it."""

import asyncio
from itertools import pairwise
from random import Random

import pytest
from textual import events

from gintui import Match, deadwood
from gintui.engine.cards import DECK, without
from gintui.play.pace import PACES, Pace
from gintui.storage.hand_layout import Layout
from gintui.storage.keymap import CARD_KEYS
from gintui.ui.cards import grouping
from gintui.ui.input.guard import REACTION
from gintui.ui.table.hint import Hint
from gintui.ui.terminal.decoder import InputDecoder
from tests.support.matches import dealt, played, saved
from tests.support.positions import POSITIONS
from tests.support.screens import A_LOOK, FROZEN, playing

# The stock's K♠ melds with nothing and allows no knock.
TO_DRAW = saved(
    dealt("AS 2S 3S 5H 7H 9D JD 4C 8C KC", "4S 6S 8S TS 2H 4H 6H 2D 4D 6D", "pass", "pass", stock="KS")
)
DRAWN = saved(played(TO_DRAW.match, "draw"))


async def send(user, data, after=A_LOOK):
    await user.send(InputDecoder().feed(data.encode() if isinstance(data, str) else data), after)


@pytest.mark.parametrize("gap", [0, 0.15, 0.66])
async def test_a_doubled_or_held_enter_resumes_and_discards_nothing(folders, gap):
    async with playing(folders, DRAWN):
        pass
    async with playing(folders, pace=PACES["instant"]) as user:
        await user.press("enter")
        for repeat in (gap, *[0.03] * 30):
            await user.type_ahead("enter", after=repeat)
        assert "Enter came too soon, and was ignored. Press it again to discard K♠." in user.text
        assert user.moves[3:] == []
        await user.press("enter")
        assert user.moves[3] == "discard KS"


@pytest.mark.parametrize("chosen", [(), ("5",)])
@pytest.mark.parametrize("detour", ["m enter", "escape enter", "s enter", "? enter", "m escape"])
async def test_an_enter_meant_for_another_screen_discards_nothing(folders, chosen, detour):
    async with playing(folders, DRAWN, pace=FROZEN) as user:
        await user.press(*chosen, *detour.split())
        await user.type_ahead("enter", after=0.15)
        assert ("too soon" in user.text, user.moves[3:]) == (True, [])


@pytest.mark.parametrize("gap", [0, 0.15, 60])
@pytest.mark.parametrize(
    ("slip", "name"),
    [
        ("k", "k"),
        ("j", "j"),
        ("d", "d"),
        ("漢", "漢"),
        ("\x1b[200~5\x1b[201~", "The paste"),
        ("\x1b[99999999u", "A key"),
        ("\x1b[<0;1;9M\x1b[<0;1;9m", "The click"),
    ],
)
async def test_the_enter_after_input_that_did_nothing_is_ignored_once(folders, slip, name, gap):
    async with playing(folders, DRAWN, pace=FROZEN) as user:
        await send(user, slip)
        await user.type_ahead("enter", after=gap)
        assert f"{name} did nothing, so Enter was ignored too" in user.text
        await user.type_ahead("enter", after=0.3)
        assert user.moves[3:] == []
        await user.press("enter")
        assert user.moves[3] == "discard KS"


async def test_a_choice_after_a_refusal_is_played_at_once(folders):
    async with playing(folders, DRAWN, pace=FROZEN) as user:
        await user.press("k")
        await user.type_ahead("9", "enter", after=0.1)
        assert user.moves[3] == "discard JD"


@pytest.mark.parametrize(
    ("position", "data", "moves"),
    [
        ("draw", "t1\r", ["take", "discard AS"]),
        ("draw", "t\x1b[C\r", ["take", "discard KC"]),
        ("draw", "d1\r", ["draw", "discard AS"]),
        ("draw", "d\r", ["draw"]),
        ("draw", "d\x1b[D\r", ["draw"]),
        ("first_upcard", "tk\r", ["take", "knock QH: 4D 5D 6D 7D / 9S 9H 9D"]),
    ],
)
async def test_one_packet_plays_all_that_needs_no_unseen_card(folders, position, data, moves):
    before = len(POSITIONS[position].match.current.moves)
    async with playing(folders, POSITIONS[position], pace=FROZEN) as user:
        await send(user, data)
        assert user.moves[before : before + 2] == moves


async def test_a_number_that_the_drawn_card_moved_is_dropped_with_its_enter(folders):
    async with playing(folders, POSITIONS["draw"], pace=FROZEN) as user:
        await send(user, "d0")
        assert "The new card moved the others" in user.text
        await user.press("enter")
        assert user.moves[8:] == ["draw"]
        await user.press("-", "enter")
        assert user.moves[9] == "discard KC"


async def test_an_ordinary_turn_is_d_and_enter(folders):
    async with playing(folders, TO_DRAW, pace=FROZEN) as user:
        await user.press("d")
        await user.type_ahead("enter", after=0.1)
        assert user.moves[2:4] == ["draw", "discard KS"]


@pytest.mark.parametrize(("keys", "is_asked"), [((), True), (("8",), False), (("left", "right"), False)])
async def test_enter_asks_once_about_an_unchosen_card_that_has_just_melded(folders, keys, is_asked):
    async with playing(folders, POSITIONS["draw"], pace=FROZEN) as user:
        await user.press("d", *keys, "enter")
        assert ("8♦ has just melded" in user.text, len(user.moves) == 9) == (is_asked, is_asked)
        await user.press("enter")
        assert user.moves[9] == "discard 8D"


async def test_a_move_key_during_the_opponents_turn_says_that_it_was_ignored(folders):
    async with playing(
        folders, POSITIONS["opponent_to_play"], pace=Pace(bot_pause=60, showdown_delay=0)
    ) as user:
        await user.press("t")
        await user.sees("d Draw")
        assert ("came too early" in user.text, len(user.moves)) == (True, 12)


async def test_a_click_just_after_a_resize_is_dropped_with_its_enter(folders):
    async with playing(folders, DRAWN, pace=FROZEN) as user:
        await user.press("1")
        place = user.find("8♣")
        await user.resize(120, 40)
        await user.drag(place, place, after=0.02)
        assert "The screen changed under that click" in user.text
        await user.press("enter")
        assert user.moves[3:] == []


async def test_a_resize_between_press_and_release_is_no_drag(folders):
    async with playing(folders, DRAWN, size=(80, 16), pace=FROZEN) as user:
        await user.press("1")
        place, before = user.find("8♣"), user.saved
        user.mouse(events.MouseDown, *place)
        await user.resize(80, 24)
        await user.press("ctrl+l")
        user.mouse(events.MouseUp, *place)
        await user.settle()
        assert ("The screen changed" in user.text, user.saved) == (True, before)


async def test_a_click_in_the_oldest_mouse_format_chooses_its_card(folders):
    async with playing(folders, DRAWN, pace=FROZEN) as user:
        place = bytes(33 + each for each in user.find("8♣"))
        await send(user, b"\x1b[M " + place + b"\x1b[M#" + place + b"\r")
        assert user.moves[3] == "discard 8C"


@pytest.mark.parametrize(("keys", "discard"), [(("1",), "AS"), (("enter",), "KC")])
async def test_a_late_hint_never_changes_what_enter_was_meant_for(folders, monkeypatch, keys, discard):
    arrives, prompt_hint = asyncio.Event(), Hint.of

    async def late_hint(update):
        await arrives.wait()
        return await prompt_hint(update)

    monkeypatch.setattr(Hint, "of", late_hint)
    async with playing(folders, POSITIONS["discard"], pace=FROZEN) as user:
        await user.press("i", *keys)
        arrives.set()
        await user.let_the_coach_finish()
        if discard == "KC":
            await user.type_ahead("enter", after=0.1)
        assert len(user.moves) == 9
        await user.press("enter")
        assert user.moves[9] == f"discard {discard}"


def row_of(hand):
    return grouping.in_row(grouping.laid_out(Layout(), hand))


def random_turn(chance):
    """A position, the moves that its player means, and their keys, each with the seconds before it."""
    match = played(Match.new().deal(chance.sample(DECK, len(DECK)), dealer=0), "pass", "pass", "draw")
    match = match.apply(f"discard {match.current.hands[1][-1]}")
    verb = chance.choice(["draw", "take"])
    before, hand = match.current.hands[0], match.apply(verb).current.hands[0]
    card, row = chance.choice(before), row_of(hand)
    gap = lambda: chance.choice([0, 0, 0.01, 0.08, 0.15, 0.3, 0.6, 2])  # noqa: E731
    keys, way = [(A_LOOK, verb[0])], chance.choice(["number", "number", "arrows", "drawn", "knock", "detour"])
    if way == "number":
        wait = gap()
        # Too soon to have seen the drawn card, the player reads the number from the old row.
        seen = row_of(before) if verb == "draw" and wait < REACTION else row
        keys += [(wait, CARD_KEYS[seen.index(card)]), (gap(), "\r")]
    elif way == "arrows":
        steps = row.index(card) - row.index(hand[-1])
        keys += [*((gap(), "\x1b[C" if steps > 0 else "\x1bOD") for _ in range(abs(steps))), (gap(), "\r")]
    elif way == "drawn":
        card = hand[-1]
        keys.append((gap(), "\r"))
    else:
        card = None
        assert min(deadwood(without(hand, each)) for each in hand) > 10
        keys += [(gap(), "k" if way == "knock" else chance.choice("ms?")), (gap(), "\r")]
    if chance.random() < 0.5:
        keys.append((chance.choice([0, 0.05, 0.15, 0.5]), "\r"))
    is_whole = card in before and (verb == "take" or keys[1][0] > REACTION)
    return match, [verb, *([f"discard {card}"] if card else [])], keys, is_whole


@pytest.mark.parametrize("seed", range(60))
async def test_whatever_the_gaps_and_packets_what_is_played_is_what_was_meant_or_a_prefix(folders, seed):
    chance, decoder = Random(seed), InputDecoder()
    match, meant, keys, is_whole = random_turn(chance)
    packets = []
    for gap, key in keys:
        packets += [[gap, b""]] if gap else []
        packets[-1][1] += key.encode()
    async with playing(folders, saved(match), pace=FROZEN) as user:
        for gap, data in packets:
            cuts = sorted({0, chance.randrange(len(data)), len(data)})
            await user.send(
                [each for start, end in pairwise(cuts) for each in decoder.feed(data[start:end])], gap
            )
        moves = user.moves[4:6]
    assert moves == (meant if is_whole else meant[: max(len(moves), 1)])


@pytest.mark.parametrize(
    ("key", "action"), [("ｄ", "d"), ("в", "d"), ("В", "d"), ("δ", "d"), ("ㅇ", "d"), ("е", "t")]
)
async def test_a_key_of_another_layout_acts_as_the_latin_key_in_its_place(folders, key, action):
    async with playing(folders, POSITIONS["draw"], pace=FROZEN) as user:
        await send(user, key)
        await send(user, "１\r")
        assert user.moves[8:10] == [{"d": "draw", "t": "take"}[action], "discard AS"]


async def test_a_key_that_is_in_no_known_layout_says_why_it_does_nothing(folders):
    async with playing(folders) as user:
        await send(user, "き")
        assert "き is not a key here: switch the keyboard to Latin letters" in user.text
        await send(user, "\x1b[1089;5u")
        assert user.app.return_code == 0


async def test_a_knock_with_a_worse_card_says_so_and_a_takes_the_better(folders):
    hand = "7S 7H 7C 4D 5D 6D JS QS KS 8C"
    match = dealt(hand, "2S 3H 9H TH QH KD 9D 2C 5C JC", "pass", "pass", "draw", upcard="KH", stock="AC")
    async with playing(folders, saved(match), pace=FROZEN) as user:
        await user.press("0", "k")
        assert "the least there can be" not in user.text
        assert "8♣ down is a better knock" in user.text
        assert "Deadwood 8 · press a for 1" in user.text
        await user.press("a")
        assert "Deadwood 1, the least there can be" in user.text
        await user.press("enter")
        assert user.moves[3].startswith("knock 8C:")


async def test_a_takes_a_big_gin_in_place_of_a_gin(folders):
    async with playing(folders, POSITIONS["big_gin_in_hand"], pace=FROZEN) as user:
        await user.press("1", "k")
        assert "press a for Big Gin" in user.text
        await user.press("a", "enter")
        assert user.moves[1].startswith("biggin")
