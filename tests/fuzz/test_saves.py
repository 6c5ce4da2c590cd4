import asyncio
import json
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain

import msgspec
from hypothesis import event, given
from hypothesis import strategies as st

from gintui import GinError, Rules, SaveError, save
from gintui.engine.match import finished_part
from gintui.engine.rules import PRESETS, RULE_KEYS, rule_values
from gintui.play.library import OPPONENTS
from gintui.play.local_library import LocalLibrary
from gintui.play.referee import Referee
from gintui.storage import cache, listing
from gintui.storage.encode_match import encode
from gintui.storage.hand_layout import Layout, Order
from gintui.storage.listing import list_matches, quick_listing
from gintui.storage.load_match import decode
from gintui.storage.salvage import valid_beginning
from gintui.storage.saved_match import Moment, names_of
from gintui.storage.summaries import Summary, summarize
from gintui.text.roster import Lineup
from gintui.text.transcript import transcript
from tests.fuzz.damage import edited_bytes, spoiled_json
from tests.fuzz.outcomes import attempt, fuzz
from tests.support.matches import DEFENCE, DEFENDER, KNOCK, KNOCKER, case, dealt, saved

NOON = datetime(2026, 1, 31, 12, tzinfo=UTC)
KNOCKED = dealt(KNOCKER, DEFENDER, "take", KNOCK)
HAND = KNOCKED.current.hands[1]
EVERY_FIELD = saved(
    KNOCKED.apply(DEFENCE).deal(KNOCKED.current.deck).apply("pass").resign(0),
    id="5eed0001",
    title="Rematch",
    practice=Moment(1, 0),
    earlier_players=(Lineup(1, 0, ("Ann", "Bob")),),
    hints=(Moment(1, 1),),
    created=NOON,
    updated=NOON,
    cut=HAND[:2],
    layouts=(Layout(Order.SUIT), Layout(Order.OWN, (HAND[:3],), HAND[4:], (HAND[3:4], ()))),
    at_showdown=True,
)
SAMPLES = [json.loads(encode(EVERY_FIELD)), json.loads(encode(saved(KNOCKED))), case("gin")]
WORDS = [
    *chain(SAMPLES[0], RULE_KEYS, PRESETS),
    *("bot", "human", "master", "own", "pass", "take", "draw", "defend", "discard 2C", "AS KD"),
    *("0001-01-01", "9999-12-31T23:59:59.9999-00:01", "2026-W05-6", "2026-01-31 12:00:00.123456+09:00"),
]
files = spoiled_json(SAMPLES, WORDS)


def assert_round_trips(record):
    again = decode(encode(record))
    # Times are written to the millisecond.
    times = {"created": record.details.created, "updated": record.details.updated}
    assert all(
        abs(getattr(again.details, key) - time).total_seconds() < 1e-3 for key, time in times.items() if time
    )
    assert replace(again, details=replace(again.details, layouts=None, **times)) == replace(
        record, details=replace(record.details, layouts=None)
    )
    assert encode(again) == encode(record)


@fuzz(250)
@given(files)
def test_saves(data):
    if record := attempt(decode, data, refusal=SaveError):
        assert_round_trips(record)
        # What is accepted must also list, print, pass between a server's processes, and open.
        summary = summarize("id", record, NOON)
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(summary), type=Summary) == summary
        msgspec.msgpack.encode((record.details.practice, record.details.hints))
        "".join(transcript(finished_part(record.match), names_of(record.players))).encode()
        attempt(Referee, record, refusal=GinError)


@fuzz(100)
@given(files)
def test_salvage(data):
    rescued, whole = valid_beginning(data), attempt(decode, data, refusal=SaveError)
    event("rescued" if rescued else "nothing to rescue")
    if rescued:
        assert_round_trips(rescued)
    if whole and whole.match.deals:
        assert rescued.match == whole.match


@fuzz(50)
@given(st.data())
def test_the_summaries_cache(folders, data):
    path = folders.data / "summaries.cache"
    if not folders.saves.exists():
        save(EVERY_FIELD, folders.save_path("good"))
        folders.save_path("bad").write_text("{")
    path.unlink(missing_ok=True)
    listed = list_matches(folders)
    damaged = data.draw(edited_bytes(path.read_bytes()[4:]))
    path.write_bytes(path.read_bytes()[:4] + damaged)
    assert list_matches(folders) == listed
    # As if the checksum had missed the damage.
    path.write_bytes(cache._checksum(listing.__version__, damaged) + damaged)
    assert len(list_matches(folders).matches) == 2


@fuzz(30)
@given(edited_bytes(b"good\n../good"))
def test_the_recent_cache(folders, monkeypatch, data):
    monkeypatch.setattr(listing, "_QUICK_FILES", 0)
    if not folders.saves.exists():
        save(EVERY_FIELD, folders.save_path("good"))
    (folders.data / "recent.cache").write_bytes(data)
    assert [match.id for match in quick_listing(folders).matches] in ([], ["good"])
    listing.note_recent(folders, "good")
    assert [match.id for match in quick_listing(folders).matches] == ["good"]


CHOICE = {"opponent": "master", "preset": "classic", "house_rules": {"target": 50, "oklahoma": True}}


@fuzz(60)
@given(spoiled_json([CHOICE], WORDS))
def test_the_last_choice(folders, data):
    folders.config.mkdir(exist_ok=True)
    (folders.config / "last-choice.json").write_bytes(data)
    opponent, rules = asyncio.run(LocalLibrary(folders).last_choice())
    event("the defaults" if rules == Rules() else "remembered")
    assert opponent in OPPONENTS
    assert Rules(rules.preset, **rule_values(rules)) == rules
