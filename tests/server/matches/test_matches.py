import asyncio
import threading
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from gintui import GinError, Player, Rules, parse_cards
from gintui.engine.moves import DRAW, PASS
from gintui.play.clock import HOUR
from gintui.play.seat import Arrange, Play, Resign
from gintui.server.db import matches
from gintui.server.matches import damage, store
from gintui.server.packed_match import Packer
from gintui.server.rpc import protocol as calls
from gintui.server.upkeep import as_a_node
from gintui.storage.encode_match import encode
from gintui.storage.hand_layout import Layout, Order
from gintui.storage.load_match import decode
from gintui.storage.summaries import Damaged, Summary
from gintui.text.phrases import explain, plain
from tests.support.club import Club
from tests.support.club_life import LIVE
from tests.support.matches import (
    DEFENCE,
    DEFENDER,
    KNOCK,
    KNOCKER,
    dealt,
    random_move,
    random_positions,
    saved,
    with_hidden_cards_moved,
)
from tests.support.server import eventually

OWN_ORDER = Layout(Order.OWN, (), parse_cards(KNOCKER)[::-1])


def refusal(update):
    return plain(explain(update.refusal))


@pytest.fixture
async def pair(club):
    return await club.enter("ann"), await club.enter("bob")


async def seated(club, pair, match, **options):
    duel = await club.duel(*pair, match, **options)
    return duel, await pair[0].sit(duel), await pair[1].sit(duel)


@pytest.mark.parametrize("preset", ["standard", "modern", "hollywood"])
async def test_a_whole_match_is_stored_once_and_listed_and_replayed_by_both(club, pair, monkeypatch, preset):
    monkeypatch.setattr("secrets.token_bytes", Random(1).randbytes)
    ann, bob = pair
    await ann.lobby.open_challenge(Rules(preset, target=15))
    duel, chance = await bob.lobby.join((await bob.room()).challenges[0].number), Random(1)
    chairs = [await ann.sit(duel), await bob.sit(duel)]
    while (await chairs[0].look()).view.sheet.winner is None:
        chair = chance.choice(chairs)
        view = (await chair.look()).view
        if view.decision:
            assert (await chair.play(random_move(view, chance))).refusal is None
        elif view.result:
            assert (await chair.go_on()).refusal is None
    match = club.on_disk(duel)
    assert club.sql("SELECT id FROM matches") == [(duel,)]
    for seat, member in enumerate(pair):
        (listed,) = await member.matches()
        assert (listed.names, listed.own_seat, listed.winner) == (("ann", "bob"), seat, match.winner)
        assert (await member.library.finished_deals(duel)).match == match


async def all_that_is_sent(root, match, seat):
    """To one player's process, in answer to every call that says anything of the match."""
    club = Club(root)
    try:
        members = await club.enter("ann"), await club.enter("bob")
        duel = await club.duel(*members, match, when=datetime(2026, 3, 1, tzinfo=UTC))
        chairs = [await member.sit(duel) for member in members]
        theirs = Layout(Order.OWN, (), match.current.hands[1 - seat])
        await chairs[1 - seat].send(Arrange(1 - seat, theirs))
        await chairs[seat].seat.finished_deals()
        await members[seat].matches()
        await chairs[seat].send(Play(-1, DRAW))
        return members[seat].tap.heard.replace(duel.encode(), b"")
    finally:
        await club.close()


async def test_what_a_process_is_sent_is_the_same_however_the_hidden_cards_lie(tmp_path, time):
    chance = Random(5)
    in_play = [match for match in random_positions(Rules(), chance) if match.turn is not None]
    defences = [match for match in in_play if match.current.knock]
    assert len(in_play[-1].deals) > 1
    for number, match in enumerate([*chance.sample(in_play, 8), defences[-1]]):
        seat = number % 2
        moved, other_moved = (with_hidden_cards_moved(match, each, chance) for each in (seat, 1 - seat))
        sent, if_moved, if_own_moved = [
            await all_that_is_sent(tmp_path / f"{number}-{case}", position, seat)
            for case, position in enumerate((match, moved, other_moved))
        ]
        assert sent == if_moved
        assert match.current.knock or sent != if_own_moved


async def test_the_seed_of_later_deals_never_leaves_the_server(club, pair):
    duel, first, _ = await seated(club, pair, dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE))
    await first.go_on()
    assert len((await first.seat.finished_deals()).match.deals) == 1
    seed = decode(club.save_of(duel)).details.seed
    assert [form for form in (seed, seed.hex().encode()) if form in pair[0].tap.heard] == []


async def test_neither_sees_a_move_until_it_is_on_disk(club, pair, monkeypatch):
    duel, first, second = await seated(club, pair, dealt())
    revision, began, may_write = (await first.look()).revision, threading.Event(), threading.Event()
    write = matches.save_refereed

    def slow_write(*arguments):
        began.set()
        may_write.wait(20)
        return write(*arguments)

    monkeypatch.setattr(matches, "save_refereed", slow_write)
    heard = [member.tap.heard for member in pair]
    first.seat.send(Play(revision, PASS))
    await asyncio.to_thread(began.wait, 20)
    await asyncio.sleep(0.05)
    assert [member.tap.heard for member in pair] == heard
    may_write.set()
    assert (await first.look()).view.turn == (await second.look()).view.turn == club.on_disk(duel).turn == 1


async def test_a_players_process_can_neither_read_nor_write_a_refereed_match_as_its_own(club, pair):
    duel, ask = await club.duel(*pair, dealt()), pair[0].connection.ask
    theirs, forged = await pair[1].keep(dealt()), Packer(duel).pack(saved(dealt().resign(1)))
    for match_id in (duel, theirs):
        for call in (calls.LoadMatch(match_id), calls.SaveMatch(match_id, forged)):
            with pytest.raises(GinError, match=r"not a match of yours|lost track"):
                await ask(call)
        assert club.on_disk(match_id) == dealt()


async def test_the_referee_refuses_what_is_not_the_players_to_do(club, pair):
    duel, first, second = await seated(club, pair, dealt())
    assert refusal(await second.play("pass")) == "It is not your turn"
    assert "Only the upcard" in refusal(await first.play("draw"))
    for request in (Play(-1, PASS), Resign(1), Arrange(1, OWN_ORDER)):
        assert (await first.send(request)).refusal
    assert (await first.go_on()).refusal
    assert club.on_disk(duel) == dealt()


@pytest.mark.parametrize(
    "call", [calls.Subscribe, calls.FinishedDeals, calls.ResignMatch, calls.Rematch, calls.LoadMatch]
)
async def test_a_third_player_cannot_reach_the_match(club, pair, call):
    duel, eve = await club.duel(*pair, dealt()), await club.enter("eve")
    for name in (duel, "duel-../ledger"):
        with pytest.raises(GinError, match="not a match of yours"):
            await eve.connection.ask(call(name))
    assert await eve.matches() == []


async def test_each_leaves_the_showdown_in_their_own_time(club, pair):
    duel, first, second = await seated(club, pair, dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE))
    assert (await first.go_on()).view.deal_number == 2
    await pair[1].drop()
    second = await (await club.enter("bob")).sit(duel)
    assert (await second.look()).view.result.points == 20
    assert (await second.go_on()).view.hand == club.on_disk(duel).view(1).hand
    assert len(club.on_disk(duel).deals) == 2


async def test_a_player_sees_the_other_go_and_return_and_is_notified_of_a_turn(club, pair):
    ann, bob = pair
    duel, first, second = await seated(club, pair, dealt())
    assert (await first.look()).opponent_present
    await second.seat.leave()
    assert not (await bob.matches())[0].awaits_player
    assert (await first.play("pass")).opponent_elsewhere
    assert [plain(explain(notice.words)) for notice in await bob.notices()] == ["Your turn against ann"]
    assert [(await each.matches())[0].awaits_player for each in (ann, bob)] == [False, True]
    await bob.drop()
    assert not (await first.look()).opponent_elsewhere
    bob = await club.enter("bob")
    assert (await first.look()).opponent_elsewhere
    await bob.sit(duel)
    assert (await first.look()).opponent_present


async def test_the_order_of_a_hand_outlasts_a_dropped_connection(club, pair):
    duel, first, _ = await seated(club, pair, dealt())
    await first.send(Arrange(0, OWN_ORDER))
    await pair[0].drop()
    assert decode(club.save_of(duel)).details.layouts[0] == OWN_ORDER


@pytest.mark.parametrize(
    ("days", "claimant", "opponent_sits", "winner"),
    [(30.01, 1, False, 1), (29.99, 1, False, None), (31, 0, False, None), (31, 1, True, None)],
    ids=["after_30_days", "too_soon", "on_ones_own_turn", "while_they_are_there"],
)
async def test_claiming(club, pair, days, claimant, opponent_sits, winner):
    duel = await club.duel(*pair, dealt(), days_ago=days)
    if opponent_sits:
        await pair[1 - claimant].sit(duel)
    chair = await pair[claimant].sit(duel)
    assert (await chair.look()).claimable == (winner is not None)
    await chair.send(Resign(1 - claimant))
    assert club.on_disk(duel).winner == winner


async def test_a_title_and_a_deletion_are_one_players_own(club, pair):
    ann, bob = pair
    duel = await club.duel(*pair, dealt())
    await ann.library.rename(duel, "Sunday")
    with pytest.raises(GinError, match="resign it before you delete it"):
        await ann.library.delete(duel)
    await ann.library.resign(duel, 1)
    deleted = await ann.library.delete(duel)
    assert await ann.matches() == []
    assert [(match.title, match.winner) for match in await bob.matches()] == [("", 1)]
    await ann.library.restore(deleted)
    assert (await ann.matches())[0].title == "Sunday"
    await ann.library.delete(duel)
    await ann.drop()
    assert club.on_disk(duel).winner == 1
    await bob.library.delete(duel)
    await bob.drop()
    assert (club.save_of(duel), [result.winner for result in club.at_once(matches.results)]) == (b"", [1])


async def test_a_damaged_match_is_left_as_it_is_and_its_cause_is_told_to_nobody(club, pair, monkeypatch):
    data, logged = club.save_of(duel := await club.duel(*pair, dealt())), []
    monkeypatch.setattr(store.log, "error", lambda words, *values: logged.append(words % values))
    with_no_seed = encode(replace(record := decode(data), details=replace(record.details, seed=None)))
    # The second is a card of the opponent's.
    for damaged in (with_no_seed, data.replace(b" KS ", b" KSS "), data[:200]):
        club.put_save(duel, damaged)
        with pytest.raises(GinError, match="cannot read this match: tell its operator"):
            await pair[0].sit(duel)
        assert (club.save_of(duel), await pair[0].library.valid_beginning(duel)) == (damaged, None)
    assert (duel in logged[-1], "KS" in "".join(logged), b"KS" in pair[0].tap.heard) == (True, False, False)
    await pair[0].library.delete(duel)
    assert (await pair[0].matches(), club.save_of(duel)) == ([], damaged)


@pytest.mark.parametrize("found_by", ["a_start", "opening", "its_clock"])
async def test_a_damaged_match_is_listed_as_damaged_for_both_players(club, pair, time, monkeypatch, found_by):
    monkeypatch.setattr(damage, "_SECONDS_BETWEEN_CHECKS", 0)
    sound, duel = await club.duel(*pair, dealt()), await club.duel(*pair, dealt(), terms=LIVE)
    club.put_save(duel, club.save_of(duel)[:200])
    if found_by == "a_start":
        async with as_a_node(club.services, None):
            await asyncio.to_thread(eventually, lambda: b"Damaged" in club.at_once(matches.lock, duel)[1])
    elif found_by == "opening":
        with pytest.raises(GinError, match="cannot read this match"):
            await pair[0].sit(duel)
    else:
        await club.wait(time, HOUR)
    for member in pair:
        assert {each.id: type(each) for each in await member.matches()} == {sound: Summary, duel: Damaged}


async def test_a_repaired_match_is_listed_as_sound_after_a_start(club, pair, monkeypatch):
    monkeypatch.setattr(damage, "_SECONDS_BETWEEN_CHECKS", 0)
    data, listed = club.save_of(duel := await club.duel(*pair, dealt())), [await pair[0].matches()]
    for save in (data[:200], data):
        club.put_save(duel, save)
        await damage.check_matches_in_play(club.database)
        listed.append(await pair[0].matches())
    assert [type(each) for (each,) in listed] == [Summary, Damaged, Summary]
    assert listed[2][0].awaits_player


async def test_only_an_absent_opponent_is_told_that_the_match_is_over(club, pair):
    ann, bob = pair
    watched, unwatched = await club.duel(*pair, dealt()), await club.duel(*pair, dealt())
    await bob.sit(watched)
    for duel in (watched, unwatched):
        await ann.library.resign(duel, 0)
    told = [[plain(explain(notice.words)) for notice in await member.notices()] for member in pair]
    assert told == [[], ["Your match against ann is over"]]


async def test_arranging_cards_does_not_put_off_a_claim(club, pair):
    duel = await club.duel(*pair, dealt(), days_ago=31)
    chair = await pair[0].sit(duel)
    await chair.send(Arrange(0, OWN_ORDER))
    await pair[0].drop()
    assert (await (await pair[1].sit(duel)).look()).claimable


async def test_no_bot_plays_in_the_server_whatever_the_file_says(club, pair):
    record = decode(club.save_of(duel := await club.duel(*pair, dealt())))
    club.put_save(duel, encode(replace(record, players=(Player("ann"), Player("bob", "casual")))))
    await (await pair[0].sit(duel)).play("pass")
    assert len(club.on_disk(duel).current.moves) == 1
