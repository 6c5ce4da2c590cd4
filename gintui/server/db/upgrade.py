"""Brings a database's schema up to date."""

from pathlib import Path

from sqlalchemy import column, inspect, select, table

from gintui.engine.errors import N_, GinError, excerpt
from gintui.server.db.database import Transaction
from gintui.server.db.schema import REVISION


def revision_of(tx: Transaction) -> str | None:
    if not inspect(tx.connection).has_table("alembic_version"):
        return None
    found: str | None = tx.value(str, select(table("alembic_version", column("version_num"))))
    return found


def upgrade(tx: Transaction) -> None:
    """Both databases can roll a change of schema back, so a kill leaves the old one."""
    found = revision_of(tx)
    if found == REVISION:
        return
    if found and not (found.isdecimal() and int(found) < int(REVISION)):
        raise GinError(
            N_("The server's data is version {version}, and this gintui reads up to {known}: upgrade it"),
            version=excerpt(found),
            known=REVISION,
        )
    # Slow to import, and seldom needed.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": tx.connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, REVISION)
