"""The referee by itself: its subscribers, its two kinds of store, and the end of a match."""

from datetime import UTC, datetime, timedelta

import pytest

from gintui import GinError, SaveError
from gintui.engine.moves import PASS, TAKE, parse_move
from gintui.engine.sheet import EndReason
from gintui.play.referee import MatchEnd, Referee
from gintui.play.seat import Arrange, GoOn, Play, Resign
from gintui.storage.hand_layout import Layout, Order
from tests.support.matches import CASUAL, DEFENCE, DEFENDER, KNOCK, KNOCKER, NORTH, SOUTH, dealt, saved

ABOUT_TO_END = dealt(KNOCKER, DEFENDER, "take", KNOCK, target=1)
AT_A_SHOWDOWN = dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE)


class MemoryStore:
    def __init__(self, must_succeed=True):
        self.must_succeed, self.is_full, self.saves = must_succeed, False, []

    async def save(self, record, acknowledged, flush):
        if self.is_full:
            raise SaveError("No space left on device")
        self.saves.append((record.match, acknowledged))
        return record, None


def online(match, store=None, **details):
    return Referee(saved(match, (NORTH, SOUTH), **details), store, online_id="duel-1")


def follow(referee, seat):
    updates = []
    referee.subscribe(seat, updates.append)
    return updates


def ends_of(referee):
    ends = []
    referee.on_end.append(ends.append)
    return ends


async def play(referee, seat, move):
    await referee.handle(seat, Play(referee.update_for(seat).revision, move))


async def test_each_subscriber_gets_its_own_seats_view_and_layout_and_no_other():
    referee = online(dealt())
    first, again, second = follow(referee, 0), follow(referee, 0), follow(referee, 1)
    await referee.handle(1, Arrange(1, Layout(Order.RANK)))
    await play(referee, 0, TAKE)
    match = dealt(KNOCKER, DEFENDER, "take")
    assert [each[-1].view for each in (first, again, second)] == [match.view(0), match.view(0), match.view(1)]
    assert {(update.view.seat, update.layout.order) for update in first + again} == {(0, Order.MELDS)}
    assert ({update.view.seat for update in second}, second[-1].layout.order) == ({1}, Order.RANK)


async def test_a_seat_is_present_until_its_last_subscriber_leaves():
    referee = online(dealt())
    opponent, here, there = follow(referee, 1), follow(referee, 0), follow(referee, 0)
    referee.unsubscribe(0, here.append)
    await play(referee, 0, PASS)
    referee.unsubscribe(0, there.append)
    assert [update.opponent_present for update in opponent] == [False, True, True, False]
    assert (len(here), len(there)) == (1, 2)


async def test_arranging_cards_is_saved_and_sends_no_update():
    referee = online(dealt(), store := MemoryStore())
    updates = follow(referee, 0)
    await referee.handle(0, Arrange(0, Layout(Order.SUIT)))
    assert (len(updates), len(store.saves)) == (1, 1)


async def test_a_bots_turn_is_saved_once_and_then_published_move_by_move():
    store, seen = MemoryStore(), []
    referee = Referee(saved(dealt(KNOCKER, DEFENDER, "take")), store)
    referee.subscribe(0, lambda update: seen.append((len(update.view.events), len(store.saves))))
    await play(referee, 0, parse_move("discard QH"))
    assert seen == [(1, 0), (2, 1), (3, 2), (4, 2)]


async def test_a_store_that_must_succeed_refuses_the_move_and_nobody_hears_of_it():
    referee = online(ABOUT_TO_END, store := MemoryStore())
    updates, ends, store.is_full = follow(referee, 1), ends_of(referee), True
    with pytest.raises(SaveError, match="No space"):
        await play(referee, 1, parse_move(DEFENCE))
    assert (len(updates), ends, referee.saved.match) == (1, [], ABOUT_TO_END)
    store.is_full = False
    await play(referee, 1, parse_move(DEFENCE))
    assert (len(updates), len(ends)) == (2, 1)


async def test_any_other_store_warns_and_play_goes_on():
    referee = Referee(saved(dealt(), (NORTH, SOUTH)), store := MemoryStore(must_succeed=False))
    updates, store.is_full = follow(referee, 0), True
    await referee.handle(0, Arrange(0, Layout(Order.SUIT)))
    await play(referee, 0, PASS)
    assert [(update.view.turn, bool(update.save_warning)) for update in updates[1:]] == [(0, True), (1, True)]
    store.is_full = False
    await referee.flush()
    assert (referee.save_warning, store.saves[-1][0].turn) == (None, 1)


@pytest.mark.parametrize(
    ("request_", "end"),
    [
        (Play(2, parse_move(DEFENCE)), MatchEnd(EndReason.PLAYED_OUT, winner=0, by=1)),
        (Resign(1), MatchEnd(EndReason.RESIGNED, winner=0, by=1)),
    ],
)
async def test_the_end_is_announced_once_after_it_is_saved_and_shown(request_, end):
    referee, heard = online(ABOUT_TO_END, store := MemoryStore()), []
    updates = follow(referee, 0)
    referee.on_end.append(
        lambda it: heard.append((it, store.saves[-1][0].winner, updates[-1].view.sheet.winner))
    )
    await referee.handle(1, request_)
    await referee.handle(0, GoOn(updates[-1].revision))
    await referee.handle(0, Arrange(0, Layout(Order.SUIT)))
    await referee.flush()
    with pytest.raises(GinError, match="The match is over"):
        await referee.handle(0, Resign(0))
    assert heard == [(end, 0, 0)]


async def test_a_bots_last_move_and_a_claim_are_announced_too():
    against_a_bot = Referee(saved(ABOUT_TO_END, (NORTH, CASUAL)))
    abandoned = online(dealt(), updated=datetime.now(UTC) - timedelta(days=31))
    ends = ends_of(against_a_bot), ends_of(abandoned)
    await against_a_bot.move_bots()
    await abandoned.handle(1, Resign(0))
    assert ends == ([MatchEnd(EndReason.PLAYED_OUT, 0, by=1)], [MatchEnd(EndReason.ABANDONED, 1, by=1)])


async def test_a_match_that_had_ended_when_it_was_loaded_is_not_announced_again():
    referee = online(dealt().resign(0), MemoryStore())
    updates, ends = follow(referee, 0), ends_of(referee)
    await referee.flush()
    await referee.handle(0, GoOn(updates[0].revision))
    assert (ends, updates[-1].view.sheet.end_reason) == ([], EndReason.RESIGNED)


async def test_a_turn_is_announced_when_it_passes_and_not_at_each_move():
    referee, turns = online(dealt()), []
    referee.on_turn.append(turns.append)
    for move in (TAKE, parse_move("discard QH")):
        await play(referee, 0, move)
    assert (turns, referee.saved.match.sheet.end_reason) == ([1], None)


@pytest.mark.parametrize(("online_id", "acknowledged", "deal"), [("duel-1", (1, 0), 1), (None, (1, 1), 2)])
async def test_players_leave_a_showdown_apart_online_and_together_at_home(online_id, acknowledged, deal):
    referee = Referee(saved(AT_A_SHOWDOWN, (NORTH, SOUTH)), store := MemoryStore(), online_id=online_id)
    first, second = follow(referee, 0), follow(referee, 1)
    await referee.handle(0, GoOn(first[-1].revision))
    assert (first[-1].view.deal_number, second[-1].view.deal_number) == (2, deal)
    assert (store.saves[-1][1], second[-1].revision == second[0].revision) == (acknowledged, deal == 1)
