"""Answers a player's calls to list and store their own matches and documents."""

from functools import partial

from gintui.engine.errors import GinError
from gintui.server.config import MATCH_PREFIX
from gintui.server.db import documents, matches, seats, sessions
from gintui.server.db.database import Access, Transaction
from gintui.server.documents import STUDY_SAVES, is_document_name
from gintui.server.lobby.presence import LOST_TRACK, ConnectedPlayer
from gintui.server.matches import own, quota
from gintui.server.matches.result_log import log_result
from gintui.server.rpc import protocol as calls
from gintui.server.rpc.framing import ProtocolError
from gintui.server.services import Services
from gintui.storage.saved_match import check_size
from gintui.storage.summaries import Summary


async def answer_storage_call(services: Services, player: ConnectedPlayer, call: calls.StorageCall) -> object:
    database, account = services.database, player.account
    match call:
        case calls.ListMatches():
            return await database.read(seats.listed, account)
        case calls.AddMatch(origin, packed):
            return await database.write(own.add_own, account, origin, packed, services.quota)
        case calls.LoadMatch(match_id):
            return await database.read(own.load_own, account, match_id)
        case calls.SaveMatch(match_id, packed, has_just_ended):
            await database.run(Access.GUARDED_WRITE, partial(_save, player, call))
            if has_just_ended and isinstance(packed.summary, Summary) and packed.end_reason:
                log_result(match_id, packed.summary, packed.end_reason, services.presence.name_of(player))
        case calls.SetDeleted(match_id, deleted):
            seat = await database.read(seats.find, account, match_id)
            if seat and deleted and match_id.startswith(MATCH_PREFIX):
                await services.matches.check_deletable(match_id)
            await database.write(quota.set_deleted, account, match_id, deleted, services.quota)
        case calls.ReadDocuments():
            return await database.read(_read_documents, account)
        case calls.ReadDocument(name) if is_document_name(name):
            return await database.read(documents.read, account, name)
        case calls.WriteDocument(name, data) if is_document_name(name):
            await database.write(_write_document, player, name, data)
        case _:
            raise ProtocolError(type(call).__name__)
    return None


def _save(player: ConnectedPlayer, call: calls.SaveMatch, tx: Transaction) -> None:
    check_size(len(call.packed.save))
    if not matches.save_own(tx, call.match_id, player.account, player.token, call.packed):
        raise GinError(LOST_TRACK)


def _write_document(tx: Transaction, player: ConnectedPlayer, name: str, data: bytes) -> None:
    check_size(len(data))
    if not sessions.was_last(tx, player.account, player.token):
        raise GinError(LOST_TRACK)
    documents.write(tx, player.account, name, data)


def _read_documents(tx: Transaction, account: int) -> dict[str, bytes]:
    return {
        name: b"" if name.startswith(STUDY_SAVES) else documents.read(tx, account, name) or b""
        for name in documents.names(tx, account)
    }
