from random import Random

import pytest

from gintui import Rules, load
from gintui.bots import casual
from gintui.engine.moves import Verb
from gintui.engine.rules import PRESETS, RULE_KEYS, house_rules
from gintui.storage.hand_layout import Layout
from gintui.storage.keymap import CARD_KEYS
from gintui.ui.cards import grouping
from tests.support.commands import run_here
from tests.support.matches import saved
from tests.support.positions import POSITIONS, last_offer
from tests.support.screens import FROZEN, playing


async def open_editor(user):
    await user.pick("New match")
    await user.pick("House rules")


def the_save(folders):
    (path,) = folders.saves.glob("*.json")
    return path


async def test_every_key_can_be_changed_says_what_it_does_and_is_remembered(folders):
    async with playing(folders) as user:
        await open_editor(user)
        for _ in RULE_KEYS:
            effect = user.lines[-5:-2]
            await user.press("left" if "10 or less" in user.text else "right")
            assert user.lines[-5:-2] != effect
            await user.press("down")
        await user.press("escape")
        assert "20 changed" in user.text
        await user.pick("Deal the cards")
        rules = load(the_save(folders)).match.rules
        assert (rules.target, rules.big_gin_bonus, list(house_rules(rules))) == (105, 31, list(RULE_KEYS))
    async with playing(folders) as user:
        assert await user.app.library.last_choice() == ("casual", rules)


async def test_a_value_out_of_range_is_refused_by_name(folders):
    async with playing(folders) as user:
        await open_editor(user)
        await user.write("1001")
        await user.press("enter")
        assert "Target must be a whole number from 1 to 1000, not 1001" in user.text
        await user.press("backspace", "backspace", "backspace", "enter", "left")
        assert "from 1 to 1000, not 0" in user.text
        await user.press("down", "right")
        assert "Knock limit must be a whole number from 0 to 10, not 11" in user.text
        await user.press("up", "delete", "escape")
        assert user.app.screen.rules == Rules()


async def test_the_editor_and_the_presets_by_mouse(folders):
    async with playing(folders) as user:
        await user.click("New match")
        x, y = user.find("◂ Standard")
        await user.click((x - 4, y), "House rules")
        await user.click(user.find("▸", row=user.find("Target")[1]), "Done")
        assert user.app.screen.rules == Rules("eaai", target=105)


@pytest.mark.parametrize(("size", "shown"), [((80, 24), "knock with 4 · spades ×2"), ((40, 16), "4 · ")])
async def test_the_table_always_shows_the_limit_and_the_doubling(folders, size, shown):
    async with playing(folders, POSITIONS["oklahoma"], size=size) as user:
        for key in ("x", "m"):
            await user.press(key)
            assert (shown in user.lines[0], "×2" in user.lines[0]) == (True, True)
        await user.press("?", "pagedown", "pagedown" if size == (40, 16) else "up")
        assert "Oklahoma" in user.text


async def test_k_shows_big_gin_and_a_plain_gin_instead_asks_once(folders):
    async with playing(folders, POSITIONS["big_gin_in_hand"], pace=FROZEN) as user:
        assert "Big Gin! Press k" in user.text
        await user.press("k", "enter")
        assert user.moves[1].startswith("biggin: ")
    async with playing(folders, POSITIONS["big_gin_in_hand"], pace=FROZEN) as user:
        await user.press("1", "k", "enter")
        assert ("You could do better" in user.text, user.moves) == (True, ["take"])
        await user.press("enter")
        assert user.moves[1].startswith("knock AS: ")


async def test_the_fiftieth_card(folders):
    async with playing(folders, saved(last_offer("KS"))) as user:
        assert ("p Pass" in user.footer, "Take" in user.footer) == (True, False)
        await user.press("t")
        assert "K♠ can be taken only to knock" in user.text
        await user.press("p")
        assert "nobody scores" in user.text
    async with playing(folders, POSITIONS["last_offer"]) as user:
        await user.press("t", "1", "enter")
        assert ("you must knock" in user.text, "Discard" in user.footer) == (True, False)
        await user.press("k", "enter")
        await user.sees("to North")


async def test_the_discards_can_be_seen_only_where_the_rules_allow(folders):
    async with playing(folders, POSITIONS["open_discards"]) as user:
        await user.click("Discards")
        assert ("From the top" in user.text, "7♦" in user.text) == (True, True)
    async with playing(folders, POSITIONS["draw"]) as user:
        await user.press("v")
        assert ("let nobody look" in user.text, "Discards" in user.footer) == (True, False)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
async def test_a_whole_match_through_the_screens_passes_check(folders, preset, monkeypatch, capsys):
    monkeypatch.setattr("secrets.token_bytes", lambda count: bytes([7]) * count)
    async with playing(folders) as user:
        await user.press("enter", "up", "up", *["right"] * list(PRESETS).index(preset), "enter")
        for _ in range(1000):
            if "Rematch" in user.footer:
                break
            view = user.app.screen.update.view
            move = view.decision and casual.choose(view, Random(0))
            if not move or move.verb is Verb.DEFEND:
                await user.press("enter")
            elif move.verb is Verb.DISCARD:
                row = grouping.in_row(grouping.laid_out(Layout(), view.hand))
                await user.type_ahead(CARD_KEYS[row.index(move.card)], "enter")
            else:
                await user.type_ahead(*(["k", "enter"] if move.melds else move.verb.value[0]))
        sheet = user.text
    assert "won the match" in sheet
    (report,) = run_here(capsys, "check", "--json", the_save(folders)).objects
    assert (report["ok"], load(the_save(folders)).match.rules) == (True, Rules(preset))
    assert all(str(total) in sheet for total in report["final"])


async def test_house_rules_outlast_a_look_at_the_other_presets(folders):
    async with playing(folders) as user:
        await open_editor(user)
        await user.press("end", "right", "escape", "up", *["right"] * len(PRESETS))
        assert user.app.screen.rules == Rules(layoff_on_gin=True)
