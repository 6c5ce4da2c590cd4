"""Removing an account: by deleting it, or by linking its last key to another, which takes its matches."""

import asyncio
import json
from contextlib import suppress

from msgspec import msgpack
from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.engine.scoring import by_seat
from gintui.engine.sheet import EndReason
from gintui.server.accounts.codes import WRONG_CODE
from gintui.server.accounts.model import ANONYMOUS, PublicKey, State
from gintui.server.db import accounts, chat, codes, documents, matches, seats, tournaments
from gintui.server.db.database import Transaction
from gintui.server.db.events import TournamentsChanged
from gintui.server.documents import STUDY, DocumentRecords
from gintui.server.match_end import stop_all_of
from gintui.server.matches.quota import check_quota
from gintui.server.matches.result_log import log_result
from gintui.server.packed_match import unpacked_summary
from gintui.server.services import Services
from gintui.storage.errors import SaveError
from gintui.storage.summaries import Summary
from gintui.study.stored import RECORDS


def link_key(tx: Transaction, key: PublicKey, account: int, code: codes.Code, quota: int) -> None:
    target = code.account
    if target == account:
        raise GinError(N_("Type that code on your other computer, not on this one"))
    if target is None or not codes.use(tx, code):
        raise GinError(WRONG_CODE)
    name, is_last = accounts.active(tx, target).name, accounts.has_one_key(tx, account)
    accounts.give_key(tx, key, target)
    if code.is_from_operator:
        accounts.mark_invited(tx, key)
    if is_last:
        between = seats.listed_against(tx, account, target)
        in_play = seats.refereed(tx, account, only_in_play=True)
        if in_play.keys() & between:
            raise GinError(N_("Finish or resign your match against {name} first"), name=name)
        if moving := seats.count(tx, account) - len(between):
            check_quota(tx, target, quota, moving)
        seats.move(tx, account, target)
        for match_id in in_play:
            matches.change(tx, match_id)
        chat.move_relations(tx, account, target)
        tournaments.move_entries(tx, account, target)
        if accounts.is_silenced(tx, account):
            accounts.set_silenced(tx, target, True)
        _merge_study(tx, account, target)
        accounts.set_state(tx, account, State.DELETED)


def anonymize(tx: Transaction, account: int) -> None:
    """Takes the name out of the matches that the account's opponents keep, and out of the results."""
    for match_id, seat in seats.refereed(tx, account).items():
        save, packed = matches.lock(tx, match_id)
        if isinstance(summary := unpacked_summary(packed), Summary):
            names = by_seat(seat, ANONYMOUS, summary.names[1 - seat])
            packed = msgpack.encode(replace(summary, names=names))
        # As JSON, since a replay of every match would keep the database waiting.
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            record = json.loads(save)
            record["players"][seat]["name"] = ANONYMOUS
            save = json.dumps(record).encode()
        matches.change(tx, match_id, save=save, summary=packed)
        seats.change(tx, match_id, seat, name=ANONYMOUS)


async def purge(services: Services, account: int) -> None:
    """Opponents keep their matches, and win the unfinished ones. If interrupted, it can be run again."""
    if await services.database.write(_claim_for_purging, account):
        for summary in await services.database.write(stop_all_of, account, EndReason.ABANDONED):
            log_result(summary.id, summary, EndReason.ABANDONED)
        await asyncio.to_thread(services.data.remove_cache_of, account)
        await services.database.write(_remove, account)


def _claim_for_purging(tx: Transaction, account: int) -> bool:
    """False if its player has come back, or another node has been quicker."""
    if account not in accounts.to_purge(tx):
        return False
    accounts.set_state(tx, account, State.DELETED)
    return True


def _remove(tx: Transaction, account: int) -> None:
    seats.remove_all(tx, account)
    accounts.remove(tx, account)
    tx.announce(TournamentsChanged())


def _merge_study(tx: Transaction, account: int, target: int) -> None:
    """Where both have an entry, the target's stays."""
    for name, kind in RECORDS.items():
        giving, taking = (
            DocumentRecords[object](_Stored(tx, each), name, kind) for each in (account, target)
        )
        # Damaged records must not stop the link.
        with suppress(SaveError):
            if entries := giving.read():
                taking.change(entries | taking.read())
    for name in {*documents.names(tx, account)} - {*documents.names(tx, target)}:
        if name.startswith(STUDY):
            documents.move(tx, account, name, target)


class _Stored:
    def __init__(self, tx: Transaction, account: int) -> None:
        self._tx, self._account = tx, account

    def read(self, name: str) -> bytes | None:
        return documents.read(self._tx, self._account, name)

    def write(self, name: str, data: bytes) -> None:
        documents.write(self._tx, self._account, name, data)
