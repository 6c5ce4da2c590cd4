"""The few values that belong to the whole server."""

from sqlalchemy import delete, insert, select

from gintui.server.db.database import Transaction
from gintui.server.db.schema import server_values

HOST_KEY, SUMMARY_FORMAT, IMPORTED_FOLDER = "host_key", "summary_format", "imported_folder"
DAILY_SECRET, LAST_BEAT = "daily_secret", "last_beat"


def get(tx: Transaction, name: str) -> bytes | None:
    found: bytes | None = tx.value(bytes, select(server_values.c.value).where(server_values.c.name == name))
    return found


def put(tx: Transaction, name: str, value: bytes) -> None:
    tx.run(delete(server_values).where(server_values.c.name == name))
    tx.run(insert(server_values).values(name=name, value=value))
