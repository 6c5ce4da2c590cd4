"""Odd messages between players' processes and the server, both ways."""

import asyncio
import dataclasses
import re
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import cache
from random import Random

import msgspec
import pytest
from hypothesis import event
from hypothesis import strategies as st

from gintui import Card, GinError, Rules
from gintui.engine.cards import DECK
from gintui.engine.moves import DRAW, PASS, TAKE, Move, Verb
from gintui.play.clock import USUAL
from gintui.play.club import chat, daily, members, tournaments, watching
from gintui.play.lobby import FindTable, GetLastTable, Seek
from gintui.play.seat import Arrange, AskForHint, GoOn, Play, Resign
from gintui.server.client.connection import Connection
from gintui.server.db import codes as code_rows
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.framing import ProtocolError, framed, pack, read_message, unpack
from gintui.storage.hand_layout import Layout, Order
from gintui.storage.load_match import decode
from gintui.text.phrases import card_name
from tests.server.fuzzing import (
    cards,
    fresh_club,
    fuzz,
    is_clear,
    numbers,
    places,
    spliced,
    splices,
    texts,
    values,
    with_one_value,
)
from tests.support.club import cards_open_to
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, any_rules, dealt, random_move

# Replaced by what they stand for just before the call is sent.
OWN, LATEST, OTHERS, REVISION, TABLE_CODE, LINK_CODE = (
    "<own>",
    "<latest>",
    "<others>",
    -7,
    "<table>",
    "<link>",
)
STARTS = [
    dealt(),
    dealt(KNOCKER, DEFENDER, "take", target=20),
    dealt(KNOCKER, DEFENDER, "take", KNOCK, target=20),
    dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE),
]

rows = st.lists(cards, max_size=5).map(tuple)
groups = st.lists(rows, max_size=4).map(tuple)
moves = st.one_of(
    st.sampled_from([PASS, TAKE, DRAW]),
    st.builds(Move, st.just(Verb.DISCARD), cards),
    st.builds(Move, st.just(Verb.KNOCK), cards, groups),
    st.builds(Move, st.just(Verb.BIG_GIN), st.none(), groups),
    st.builds(Move, st.just(Verb.DEFEND), st.none(), groups, rows),
)
revisions = st.just(REVISION) | numbers
requests = st.one_of(
    st.builds(Play, st.just(REVISION), moves),
    st.builds(Play, numbers, moves),
    st.builds(Arrange, numbers, st.builds(Layout, st.sampled_from(Order), groups, rows, groups)),
    st.builds(GoOn, revisions),
    st.builds(AskForHint, revisions),
    st.builds(Resign, numbers),
)
duels = st.sampled_from([OWN, OWN, OWN, LATEST, LATEST, OTHERS, "", "duel-../ledger", "\0"])
at_table = st.builds(calls.SeatRequest, duels, requests)
elsewhere = st.one_of(
    *(st.builds(call, duels) for call in (calls.Subscribe, calls.Unsubscribe, calls.FinishedDeals)),
    *(st.builds(call, duels) for call in (calls.ResignMatch, calls.Rematch, calls.LoadMatch)),
    *map(
        st.builds,
        (
            calls.ListMatches,
            calls.ReadDocuments,
            calls.StartAnew,
            calls.ListKeys,
            calls.IssueCode,
            calls.WatchLobby,
        ),
    ),
    *(st.builds(call, texts) for call in (calls.Rename, calls.Unlink)),
    st.builds(calls.RenameMatch, duels, texts),
    st.builds(calls.SetDeleted, duels),
    st.builds(calls.OpenChallenge, any_rules, st.booleans(), st.sampled_from([None, "ann", "bob"]) | texts),
    st.builds(calls.CloseChallenge, numbers),
    st.builds(calls.Join, st.just(TABLE_CODE) | numbers | texts),
    st.builds(calls.LinkKey, st.just(LINK_CODE) | texts),
)
names, days = st.sampled_from(["ann", "bob", "cat"]) | texts, st.dates() | st.just(date.today())
plans = st.builds(
    tournaments.Plan,
    *(
        texts,
        st.floats() | st.just(2e9),
        numbers,
        any_rules,
        st.just(USUAL),
        st.booleans(),
        st.none() | numbers,
    ),
)
about_the_club = st.one_of(
    *map(st.builds, (Seek, GetLastTable, members.GetLeaderboard, tournaments.ListTournaments)),
    *(st.builds(call, duels) for call in (watching.WatchMatch, watching.GetPublicSave)),
    st.builds(FindTable, st.just(TABLE_CODE) | texts),
    st.builds(chat.Say, duels | st.just(chat.LOBBY), texts | st.just("hello"), st.booleans()),
    st.builds(chat.SetRelation, names, st.sampled_from([None, *chat.Relation])),
    st.builds(members.GetProfile, names),
    st.builds(tournaments.Schedule, plans),
    st.builds(tournaments.GetTournament, numbers, st.none() | numbers),
    *(st.builds(call, numbers) for call in (tournaments.SetEntered, tournaments.CancelTournament)),
    st.builds(daily.GetDailySeed, days, numbers),
    st.builds(daily.ReportDaily, days, numbers, numbers),
    st.builds(daily.GetDailyRanking, days),
)


@st.composite
def steps(draw):
    """Who acts, whether they wait for the answer, and what they do."""
    kind = draw(st.sampled_from(["play"] * 4 + ["call"] * 8 + ["odd value"] * 2 + ["odd bytes", "drop"]))
    call = (
        None
        if kind in ("play", "drop")
        else draw(draw(st.sampled_from([at_table, elsewhere, elsewhere, about_the_club, about_the_club])))
    )
    damage = {"odd value": st.tuples(places, values), "odd bytes": splices, "play": places}.get(
        kind, st.none()
    )
    return draw(st.integers(0, 1)), draw(st.booleans()), kind, call, draw(damage)


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    return set().union(*map(cards_in, value)) if isinstance(value, tuple | list) else set()


async def messages_in(data):
    reader = asyncio.StreamReader()
    reader.feed_data(data)
    reader.feed_eof()
    messages = []
    while message := await read_message(reader, calls.ToPlayer):
        messages.append(message)
    return messages


class Fuzzer:
    """A player whose process may send anything, and who comes back whenever the link ends."""

    def __init__(self, club, name, duels):
        self.club, self.name, self.duels = club, name, duels
        self.visits, self.named_cards = [], set()

    async def connect(self):
        if self.visits:
            await self.visits[-1].drop()
        self.visits.append(await self.club.enter(self.name))
        self.chair = await self.visits[-1].sit(self.duels[OWN])

    async def act(self, waits, kind, call, damage):
        member = self.visits[-1]
        if kind == "play":
            with suppress(GinError):
                update = await self.chair.look()
                move = update.view.decision and random_move(update.view, Random(damage))
                self.chair.seat.send(Play(update.revision, move) if move else GoOn(update.revision))
        elif kind == "odd bytes":
            self.named_cards |= {*DECK}
            member.writer.write(spliced(framed(self._filled_in(call)), damage))
            member.writer.write_eof()
            await asyncio.wait([member.answering, member.listening])
        elif call:
            sent = with_one_value(self._filled_in(call), *damage) if damage else self._filled_in(call)
            self.named_cards |= {card for card in DECK if pack(card) in pack(sent)}
            member.connection.tell(sent)
        if waits or kind != "call":
            with suppress(GinError):
                await member.caught_up()
        if kind == "drop" or member.answering.done() or member.listening.done():
            await self.connect()

    def _filled_in(self, call):
        club = self.club
        codes = club.sql("SELECT code FROM challenges WHERE code IS NOT NULL") or [("",)]
        real = self.duels | {
            LATEST: club.sql("SELECT id FROM matches ORDER BY rowid")[-1][0],
            REVISION: self.chair.update.revision if self.chair.update else 0,
            TABLE_CODE: codes[-1][0],
        }
        if call == calls.LinkKey(LINK_CODE):
            real[LINK_CODE] = club.at_once(code_rows.issue, self.visits[-1].account.id, 600)

        def filled(node):
            if isinstance(node, dict):
                return {key: filled(value) for key, value in node.items()}
            return real.get(node, node) if isinstance(node, str | int) else node

        return filled(msgspec.msgpack.decode(pack(call)))

    async def check_all_that_was_heard(self, counts):
        club, account = self.club, self.visits[0].account.id
        saves = {duel: decode(save) for duel, save in club.sql("SELECT id, save FROM matches")}
        seats = dict(club.sql("SELECT match, seat FROM seats WHERE account = :id", id=account))
        nameable = self.named_cards.union(
            *(cards_open_to(deal, seat) for duel, seat in seats.items() for deal in saves[duel].match.deals)
        )
        for member in self.visits:
            for task in (member.answering, member.listening):
                assert isinstance(task.exception(), ProtocolError | None), task.result()
            for seed in (saved.details.seed for saved in saves.values()):
                assert (seed in member.tap.heard, seed.hex().encode() in member.tap.heard) == (False, False)
            for message in await messages_in(member.tap.heard):
                if isinstance(message, calls.TableUpdate):
                    message = update = message.update
                    deal = saves[update.online_id].match.deals[update.view.deal_number - 1]
                    assert cards_in((update.view, update.layout)) <= cards_open_to(
                        deal, seats[update.online_id]
                    )
                elif isinstance(message, watching.Watched):
                    deal = saves[message.match_id].match.deals[message.view.deal_number - 1]
                    assert cards_in(message.view) <= cards_open_to(deal, 0) & cards_open_to(deal, 1)
                elif isinstance(message, calls.Reply):
                    with suppress(ProtocolError):
                        archive = decode(unpack(message.value, tuple[int, bytes])[1])
                        assert all(deal.result for deal in archive.match.deals)
                if refusal := getattr(message, "refusal", None):
                    assert is_clear(refusal)
                    named = re.findall(r"\w+[♠♥♦♣]", str(refusal.values))
                    assert {*named} <= {*map(card_name, nameable)}
                    counts[refusal.template] += 1


@fuzz(20, start=st.integers(0, len(STARTS) - 1), script=st.lists(steps(), min_size=15, max_size=40))
async def test_whatever_two_processes_send_they_get_clear_refusals_and_no_hidden_card(start, script):
    async with fresh_club() as club:
        ann, bob, cat, dan = [await club.enter(name) for name in ("ann", "bob", "cat", "dan")]
        known = {OTHERS: await club.duel(cat, dan, dealt()), OWN: await club.duel(ann, bob, STARTS[start])}
        bystander, fuzzers = (
            await cat.sit(known[OTHERS]),
            [Fuzzer(club, name, known) for name in ("ann", "bob")],
        )
        for member, fuzzer in zip((ann, bob), fuzzers, strict=True):
            await member.drop()
            await fuzzer.connect()

        async def run(seat):
            for who, *step in script:
                if who == seat:
                    await fuzzers[seat].act(*step)
            with suppress(GinError):
                await fuzzers[seat].visits[-1].caught_up()
            await fuzzers[seat].visits[-1].drop()

        await asyncio.gather(run(0), run(1))
        refusals = Counter()
        for fuzzer in fuzzers:
            await fuzzer.check_all_that_was_heard(refusals)
        for template in refusals:
            event(template)
        assert club.on_disk(known[OTHERS]) == dealt()
        assert (await bystander.play("pass")).view.turn == 1
        assert [visitor.name for visitor in (await cat.room()).players] == ["dan"]


@cache
def real_traffic():
    """One of each thing that a server sends."""

    async def record():
        async with fresh_club() as club:
            ann, bob = await club.enter("ann"), await club.enter("bob")
            await bob.lobby.open_challenge(Rules(), invited="ann")
            await ann.room()
            await (await ann.sit(await club.duel(ann, bob, STARTS[-1]))).play("draw")
            with pytest.raises(GinError):
                await ann.lobby.join(9)
            heard = await messages_in(ann.tap.heard)
            return {(type(each), bool(getattr(each, "refusal", None))): pack(each) for each in heard}

    return sorted(asyncio.run(record()).values(), key=len)


@pytest.fixture
def traffic():
    return real_traffic()


class _Unheard:
    def write(self, data):
        pass


@fuzz(
    150,
    sent=st.lists(st.tuples(places, splices | st.tuples(places, values) | st.none()), min_size=1, max_size=4),
)
async def test_whatever_the_server_sends_a_process_reads_it_or_ends_with_the_cause(traffic, sent):
    reader = asyncio.StreamReader()
    link = Connection(reader, _Unheard())
    asking = asyncio.create_task(link.ask(calls.ListKeys(), None))
    await asyncio.sleep(0)
    for which, damage in sent:
        message = traffic[which % len(traffic)]
        if damage and len(damage) == 2:
            reader.feed_data(framed(with_one_value(msgspec.msgpack.decode(message), *damage)))
        else:
            frame = framed(msgspec.Raw(message))
            reader.feed_data(spliced(frame, damage) if damage else frame)
    reader.feed_eof()
    listened, asked = await asyncio.gather(link.listen(), asking, return_exceptions=True)
    assert listened is None or (isinstance(listened, ProtocolError) and is_clear(listened)), listened
    assert isinstance(asked, GinError | None), asked


@fuzz(
    200,
    data=st.binary(max_size=40),
    head=st.sampled_from([b"", pack(calls.Rename("x"))[:-2], b"\x91" * 9000]),
)
async def test_any_bytes_are_a_call_or_a_protocol_error(data, head):
    try:
        call = unpack(head + data, calls.Call)
    except ProtocolError as error:
        call = error
    assert is_clear(call) if isinstance(call, ProtocolError) else unpack(pack(call), calls.Call) == call
