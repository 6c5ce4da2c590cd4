"""Opens the server's database, and brings it and any older data up to date."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext

from gintui.server.data_folder import DataFolder
from gintui.server.db import accounts, matches, server_values
from gintui.server.db.database import Access, Database, Transaction
from gintui.server.db.engines import postgres_engine, sqlite_engine
from gintui.server.db.errors import DatabaseError
from gintui.server.db.import_version_1 import import_version_1, needs_import
from gintui.server.db.schema import REVISION
from gintui.server.db.upgrade import revision_of, upgrade
from gintui.server.packed_match import SUMMARY_FORMAT, checked_match

# Two nodes that share a folder may start together.
_SECONDS_TO_WAIT_FOR_FOLDER = 10


@contextmanager
def open_database(data: DataFolder, url: str | None, has_lock: bool = False) -> Iterator[Database]:
    """A `DatabaseError` inside it is raised again with its detail, for the operator."""
    is_old = needs_import(data)
    if not url:
        data.create()
    try:
        with closing(Database(postgres_engine(url) if url else sqlite_engine(data.database))) as database:
            with database.transaction(Access.READ) as tx:
                is_current = revision_of(tx) == REVISION and _has_current_summaries(tx)
            if not is_current:
                with database.transaction() as tx:
                    upgrade(tx)
                    _summarize_again(tx)
            if is_old:
                with nullcontext() if has_lock else data.lock(_SECONDS_TO_WAIT_FOR_FOLDER if url else 0):
                    import_version_1(data, database)
            yield database
    except DatabaseError as error:
        raise error.for_operator() from None


def _has_current_summaries(tx: Transaction) -> bool:
    return server_values.get(tx, server_values.SUMMARY_FORMAT) == SUMMARY_FORMAT


def _summarize_again(tx: Transaction) -> None:
    """Now, before anyone plays. Done as players log in, it would hold up the others' moves."""
    if _has_current_summaries(tx):
        return
    for match_id, is_refereed, created in matches.all_kept(tx):
        save, _summary = matches.lock(tx, match_id)
        matches.set_summary(
            tx, match_id, checked_match(match_id, save, accounts.as_time(created), is_refereed)
        )
    server_values.put(tx, server_values.SUMMARY_FORMAT, SUMMARY_FORMAT)
