"""Hears the other nodes' events, through PostgreSQL's LISTEN."""

import asyncio

import msgspec
import psycopg

from gintui.server.db.database import CHANNEL, Database
from gintui.server.db.engines import postgres_options
from gintui.server.db.events import Event, EverythingChanged

_SECONDS_BETWEEN_TRIES = 0.5
_DECODER = msgspec.json.Decoder(tuple[str, Event])


async def listen(database: Database, url: str) -> None:
    """Until it is cancelled."""
    while True:
        try:
            connection = await psycopg.AsyncConnection.connect(autocommit=True, **postgres_options(url))
            async with connection:
                await connection.execute(f"LISTEN {CHANNEL}")
                # Whatever was sent while nobody listened is lost.
                await database.on_event(EverythingChanged())
                async for notification in connection.notifies():
                    node, event = _DECODER.decode(notification.payload)
                    if node != database.node:
                        await database.on_event(event)
        except (psycopg.Error, msgspec.DecodeError) as error:
            database.note_failure(str(error).partition("\n")[0])
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
