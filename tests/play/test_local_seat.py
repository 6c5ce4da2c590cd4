import asyncio
import errno
import os
from dataclasses import replace
from random import Random

import msgspec
import pytest

from gintui import Card, GinError, Player, Rules, load, save
from gintui.engine.cards import spell
from gintui.engine.match import positions
from gintui.engine.moves import PASS, TAKE, Verb, parse_move
from gintui.engine.shuffle import seed_from_number
from gintui.play.library import latest_unfinished
from gintui.play.local_library import LocalLibrary
from gintui.play.seat import Arrange, GoOn, Play, Request, Resign, Update
from gintui.storage.autosave import MatchFile
from gintui.storage.hand_layout import Layout, Order
from gintui.storage.listing import list_matches
from gintui.text.phrases import explain, plain
from tests.support.matches import (
    CASUAL,
    DEFENCE,
    DEFENDER,
    KNOCK,
    KNOCKER,
    NORTH,
    SOUTH,
    dealt,
    random_move,
    saved,
)


def seat_for(folders, record):
    save(record, folders.save_path("m"))
    return LocalLibrary(folders).open_match(folders.save_path("m"))


async def receive(seat):
    return await asyncio.wait_for(seat.receive(), 10)


def answer(update):
    """The same for the same position, so that two runs can be compared."""
    view = update.view
    if view.decision:
        return Play(update.revision, random_move(view, Random(f"{view.deal_number} {len(view.events)}")))
    return GoOn(update.revision) if view.result else None


async def play_out(library, folders, reopen):
    seat = library.new_match("casual", Rules(target=60), seed_from_number(4))
    while (update := await receive(seat)).view.sheet.winner is None:
        if reopen and update.view.turn != 1:
            await seat.leave()
            seat = library.open_match(next(folders.saves.glob("*.json")))
            before, update = update, await receive(seat)
            assert update.view == before.view
        if request := answer(update):
            seat.send(request)
    await seat.leave()
    (path,) = folders.saves.glob("*.json")
    match = load(path).match
    path.unlink()
    return match


async def test_reloading_at_every_move_changes_no_card_and_no_move_of_the_bot(folders):
    library = LocalLibrary(folders)
    straight_through = await play_out(library, folders, reopen=False)
    assert len(straight_through.deals) > 1
    assert await play_out(library, folders, reopen=True) == straight_through


async def test_nothing_is_published_before_it_is_on_disk(folders, monkeypatch):
    seat, on_disk, write = seat_for(folders, saved(dealt())), [dealt().view(0)], MatchFile.write

    def slow_write(file, record):
        # Long enough for an early update to overtake it.
        asyncio.run(asyncio.sleep(0.02))
        write(file, record)
        on_disk.extend(position.view(0) for position in positions(record.match, len(record.match.deals)))

    monkeypatch.setattr(MatchFile, "write", slow_write)
    for _ in range(12):
        update = await receive(seat)
        assert update.view in on_disk
        if request := answer(update):
            seat.send(request)
    await seat.leave()


async def test_matches_without_a_seed_get_different_secret_ones(folders):
    hands = set()
    for _ in range(2):
        seat = LocalLibrary(folders).new_match("casual", Rules())
        hands.add((await receive(seat)).view.hand)
        await seat.leave()
    seeds = {load(path).details.seed for path in folders.saves.glob("*.json")}
    assert (len(hands), [len(seed) for seed in seeds]) == (2, [32, 32])


async def test_a_finished_last_deal_resumes_at_its_showdown_and_gets_a_seed(folders):
    seat = seat_for(folders, saved(dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE), seed=None))
    update = await receive(seat)
    assert (update.view.deal_number, update.view.result.points) == (1, 20)
    assert load(folders.save_path("m")).details.seed
    seat.send(GoOn(update.revision))
    view = (await receive(seat)).view
    assert (view.deal_number, view.dealer) == (2, 1)
    assert len((await seat.finished_deals()).match.deals) == 1
    await seat.leave()


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (Play(7, TAKE), "The table changed before that move arrived"),
        (Play(0, parse_move("discard QH")), "Only the upcard is on offer: take it or pass"),
        (Resign(1), "That is not your seat"),
        (Arrange(5, Layout()), "That is not your seat"),
        (GoOn(0), "The deal before this one is not finished"),
    ],
)
async def test_a_stale_or_illegal_request_is_refused_and_changes_nothing(folders, request_, words):
    seat = seat_for(folders, saved(dealt()))
    before = await receive(seat)
    seat.send(request_)
    after = await receive(seat)
    assert plain(explain(after.refusal)) == words
    assert replace(after, refusal=None) == before
    await seat.leave()


async def test_play_goes_on_without_a_disk_and_each_move_tries_again(folders, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    seat = seat_for(folders, saved(dealt(), (NORTH, SOUTH)))
    await receive(seat)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        seat.send(Play(0, PASS))
        assert plain(explain((await receive(seat)).save_warning)) == "No space left on device"
    assert load(folders.save_path("m")).match == dealt()
    seat.send(Play(1, PASS))
    assert (await receive(seat)).save_warning is None
    assert load(folders.save_path("m")).match == dealt(KNOCKER, DEFENDER, "pass", "pass")
    assert await seat.leave() is None


async def test_leaving_finishes_what_was_sent(folders):
    seat = seat_for(folders, saved(dealt()))
    await receive(seat)
    seat.send(Arrange(0, Layout(Order.RANK)))
    seat.send(Resign(0))
    await seat.leave()
    record = load(folders.save_path("m"))
    assert (record.details.layouts[0].order, record.match.winner) == (Order.RANK, 1)


async def test_two_people_get_the_view_of_the_one_to_play(folders):
    seat = seat_for(folders, saved(dealt(), (NORTH, SOUTH)))
    first = await receive(seat)
    seat.send(Play(0, PASS))
    second = await receive(seat)
    assert (spell(first.view.hand), spell(second.view.hand), second.shared) == (KNOCKER, DEFENDER, True)
    await seat.leave()


@pytest.mark.parametrize(
    ("players", "words"), [((CASUAL, CASUAL), "Both players"), ((NORTH, Player("X", "oracle")), '"oracle"')]
)
def test_a_match_that_cannot_be_played_is_refused_and_left_unlocked(folders, players, words):
    with pytest.raises(GinError, match=words):
        seat_for(folders, saved(dealt(), players))
    assert MatchFile.open(folders, folders.save_path("m"))[1].players == players


async def test_messages_serialize_and_hold_no_hidden_card(folders):
    def sent(message, kind):
        data = msgspec.json.encode(message, enc_hook=str)
        assert msgspec.json.decode(data, type=kind, dec_hook=lambda _, text: Card(text)) == message
        return data.decode()

    seat = seat_for(folders, saved(dealt(KNOCKER, DEFENDER, "pass", "pass")))
    while not (update := await receive(seat)).view.result:
        wire, deal = sent(update, Update), load(folders.save_path("m")).match.current
        if request := answer(update):
            assert all(f'"{card}"' in wire for card in deal.hands[0])
            taken = {event.card for event in deal.events if event.verb is Verb.TAKE}
            hidden = {*deal.stock, *(() if deal.knock else deal.hands[1]), deal.face_down} - taken
            assert not any(f'"{card}"' in wire for card in hidden)
            sent(request, Request)
            seat.send(request)
    sent(update, Update)
    await seat.leave()


async def test_looking_at_a_match_writes_nothing(folders):
    seat = seat_for(folders, saved(dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE, target=20)))
    before = folders.save_path("m").read_bytes()
    seat.send(GoOn((await receive(seat)).revision))
    await seat.leave()
    assert folders.save_path("m").read_bytes() == before


async def test_two_people_resume_a_showdown_from_the_side_that_moved_last(folders):
    seat = seat_for(folders, saved(dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE), (NORTH, SOUTH)))
    assert (await receive(seat)).view.seat == 1
    await seat.leave()


def test_a_match_that_cannot_be_played_does_not_hide_one_that_can(folders):
    save(saved(dealt()), folders.save_path("a"))
    save(saved(dealt(), (NORTH, Player("X", "oracle"))), folders.save_path("b"))
    assert latest_unfinished(list_matches(folders).matches).id == "a"


async def test_idle_waits_for_every_request_and_for_the_bot(folders):
    seat = seat_for(folders, saved(dealt()))
    await seat.idle()
    seat.send(Play(0, TAKE))
    seat.send(Play(1, parse_move("discard QH")))
    await seat.idle()
    assert len(load(folders.save_path("m")).match.current.moves) == 4
    assert [len((await seat.receive()).view.events) for _ in range(5)] == [0, 1, 2, 3, 4]
    await seat.leave()
    seat.send(Resign(0))
    await asyncio.wait_for(seat.idle(), 10)


async def test_a_fault_is_raised_to_the_receiver_and_does_not_block_idle(folders, monkeypatch):
    monkeypatch.setattr(MatchFile, "write", lambda *_: 1 / 0)
    seat = seat_for(folders, saved(dealt()))
    await receive(seat)
    seat.send(Play(0, TAKE))
    await asyncio.wait_for(seat.idle(), 10)
    with pytest.raises(ZeroDivisionError):
        await receive(seat)
    await seat.leave()


async def test_the_last_showdown_can_be_resumed_until_the_player_leaves_it(folders):
    seat = seat_for(folders, saved(dealt(KNOCKER, DEFENDER, "take", KNOCK, target=1)))
    await receive(seat)
    last = await receive(seat)
    assert load(folders.save_path("m")).details.at_showdown
    seat.send(GoOn(last.revision))
    await seat.leave()
    assert not load(folders.save_path("m")).details.at_showdown
