"""Counts the work of a listing or a save. tools/benchmarks/saves.py times it."""

import asyncio
import os
from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest

from gintui import Rules, save
from gintui.play import local_library
from gintui.play.local_library import LocalLibrary
from gintui.storage import encode_match, listing
from gintui.storage.encode_match import Encoder, encode
from tests.support.matches import dealt, random_positions, saved
from tests.support.positions import SIX_DEALS


def spy(monkeypatch, module, name):
    monkeypatch.setattr(module, name, watched := Mock(wraps=getattr(module, name)))
    return watched


@pytest.fixture
def library(folders, monkeypatch):
    """A library of 200 saves, with a cache that cannot be written."""
    monkeypatch.setattr(local_library, "_READS_AT_A_TIME", 2)
    (folders.data / "summaries.cache").mkdir(parents=True)
    folders.saves.mkdir()
    for number in range(200):
        folders.save_path(str(number)).write_text("{")
    os.utime(folders.saves, (1, 1))
    return LocalLibrary(folders)


async def test_with_no_cache_the_list_fills_in_few_steps_and_each_file_is_read_once(library, monkeypatch):
    reads, stamps = spy(monkeypatch, listing, "decode"), spy(monkeypatch, listing, "_stamp")
    unread = []
    while (listed := await library.matches()).unread:
        unread.append(listed.unread)
        await library.read_more()
    assert unread == list(range(198, 0, -10))
    assert (len(listed.matches), reads.call_count, stamps.call_count) == (200, 200, 400)


async def test_a_first_look_reads_only_a_few_though_nothing_can_be_cached(library):
    assert (await library.matches(quick=True)).unread == 192


async def test_reading_stops_as_soon_as_it_is_cancelled(library, monkeypatch):
    monkeypatch.setattr(local_library, "_STEPS_TO_FILL", 1)
    await library.matches()
    reading = asyncio.create_task(library.read_more())
    await asyncio.sleep(0)
    reading.cancel()
    assert (await library.matches()).unread >= 192


async def test_a_match_saved_or_deleted_while_the_list_fills_is_noticed(library, folders):
    gone = (await library.matches()).matches[0].id
    folders.save_path(gone).unlink()
    save(saved(dealt()), folders.save_path("new"))
    listed = {match.id for match in (await library.matches()).matches}
    assert ("new" in listed, gone in listed) == (True, False)


def test_a_save_encodes_only_the_deal_in_play(monkeypatch):
    encoder, record = Encoder(), saved(SIX_DEALS)
    encoder.encode(record)
    encoded = spy(monkeypatch, encode_match, "_deal")
    encoder.encode(record)
    assert encoded.call_count == 1


def test_a_reused_encoder_writes_what_a_new_one_would():
    encoder, record = Encoder(), saved(SIX_DEALS)
    matches = [*list(random_positions(Rules(), Random(1), most_deals=4))[::7], SIX_DEALS, dealt(), SIX_DEALS]
    records = [replace(record, match=match) for match in matches]
    for each in (*records, saved(SIX_DEALS, unknown={"deals/0": {"note": "kept"}})):
        assert encoder.encode(each) == encode(each)
