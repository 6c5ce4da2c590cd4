"""The tables, as the last migration leaves them. A test compares the two. Times are Unix seconds."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

REVISION = "3"
"""The last migration's. It is also the version of the server's data."""

MAX_ID = 2**31 - 1
"""PostgreSQL's largest integer. A query with a larger number can fail, so one that is typed is checked."""
metadata = MetaData()


def _required(name: str, kind: Any, *more: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, *more, nullable=False, **options)


def _an_account(on_delete: str = "CASCADE") -> ForeignKey:
    return ForeignKey("accounts.id", ondelete=on_delete)


def _a_match() -> ForeignKey:
    return ForeignKey("matches.id", ondelete="CASCADE")


def _a_tournament() -> ForeignKey:
    return ForeignKey("tournaments.id", ondelete="CASCADE")


server_values = Table(
    "server_values", metadata, Column("name", Text, primary_key=True), _required("value", LargeBinary)
)
accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("name", Text),
    Column("folded_name", Text, unique=True),
    # Not unique: names from before look-alikes were refused may share one.
    Column("skeleton", Text, index=True),
    _required("state", Text),
    _required("created", Double),
    _required("seen", Double),
    # The token of its latest session, which alone may write its own matches and documents.
    Column("last_token", Text),
    _required("is_silenced", Boolean, server_default=false()),
    # A guest has no key, so one who drops is known again by a hash of their user name and address.
    Column("guest_origin", Text),
    # The table at which the connection dropped, and until when a login goes straight back to it.
    Column("dropped_from", Text),
    Column("expected_until", Double),
    Index("accounts_by_state", "state", "created"),
    sqlite_autoincrement=True,
)
keys = Table(
    "keys",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    _required("account", Integer, _an_account(), index=True),
    _required("kind", Text),
    _required("added", Double),
    # It came with a code from the operator, so a private server admits it.
    _required("is_invited", Boolean),
)
codes = Table(
    "codes",
    metadata,
    Column("digest", Text, primary_key=True),
    # Null for an invitation to make an account.
    Column("account", Integer, _an_account()),
    _required("is_from_operator", Boolean),
    _required("expires", Double),
)
documents = Table(
    "documents",
    metadata,
    Column("account", Integer, _an_account(), primary_key=True),
    Column("name", Text, primary_key=True),
    _required("data", LargeBinary),
)
matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    # The server refereed it, between two people. Only these count as results.
    _required("is_refereed", Boolean),
    _required("revision", Integer),
    _required("created", Double),
    Column("ended", Double),
    Column("end_reason", Text),
    Column("turn", Integer),
    Column("winner", Integer),
    Column("preset", Text),
    Column("deals", Integer),
    Column("score_0", Integer),
    Column("score_1", Integer),
    # Both are emptied once neither player keeps the match, and the columns above are left as its result.
    _required("summary", LargeBinary),
    _required("save", LargeBinary),
    Index("matches_by_end", "is_refereed", "ended"),
)
seats = Table(
    "seats",
    metadata,
    Column("match", Text, _a_match(), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("account", Integer, _an_account("SET NULL"), index=True),
    # For the results, once the account has gone.
    _required("name", Text),
    _required("title", Text),
    _required("acknowledged_deals", Integer),
    _required("state", Text),
)
challenges = Table(
    "challenges",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("host", Integer, _an_account(), index=True),
    _required("rules", Text),
    Column("code", Text, unique=True),
    Column("invited", Integer, _an_account()),
    _required("is_rematch", Boolean),
    _required("opened", Double),
    Column("terms", Text),
    sqlite_autoincrement=True,
)
nodes = Table("nodes", metadata, Column("id", Text, primary_key=True), _required("heartbeat", Double))
sessions = Table(
    "sessions",
    metadata,
    Column("account", Integer, _an_account(), primary_key=True, autoincrement=False),
    _required("token", Text),
    _required("node", Text, ForeignKey("nodes.id", ondelete="CASCADE")),
    _required("address", Text),
    _required("since", Double),
    # The match between two people at whose table the player sits.
    Column("match", Text),
    _required("is_playing", Boolean),
    Column("seeking_since", Double),
)
operator_events = Table(
    "operator_events",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("event", LargeBinary),
    _required("sent", Double),
    sqlite_autoincrement=True,
)
# Apart from `matches`, because SQLite would reach a column after the save only by reading past it.
match_terms = Table(
    "match_terms",
    metadata,
    Column("match", Text, _a_match(), primary_key=True),
    _required("is_rated", Boolean),
    _required("is_public", Boolean),
    _required("is_closed", Boolean),
    _required("clock", Text),
    Column("deadline", Double, index=True),
)
ratings = Table(
    "ratings",
    metadata,
    Column("account", Integer, _an_account(), primary_key=True, autoincrement=False),
    _required("value", Double),
    _required("deviation", Double),
    _required("updated", Double),
)
rating_changes = Table(
    "rating_changes",
    metadata,
    Column("account", Integer, _an_account(), primary_key=True, autoincrement=False),
    Column("match", Text, _a_match(), primary_key=True, index=True),
    _required("made", Double),
    _required("value", Integer),
    _required("change", Integer),
    # What the coach found that the player gave away, and in how many deals. Null until it has looked.
    Column("loss", Double),
    Column("deals", Integer, index=True),
)
messages = Table(
    "messages",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("room", Text, index=True),
    _required("account", Integer, _an_account()),
    _required("text", Text),
    _required("is_phrase", Boolean),
    _required("sent", Double, index=True),
    sqlite_autoincrement=True,
)
relations = Table(
    "relations",
    metadata,
    Column("account", Integer, _an_account(), primary_key=True, autoincrement=False),
    Column("other", Integer, _an_account(), primary_key=True, autoincrement=False),
    _required("relation", Text),
)
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("organiser", Integer, _an_account("SET NULL")),
    _required("plan", Text),
    _required("status", Text, index=True),
    _required("round", Integer),
    Column("next_round", Double),
    sqlite_autoincrement=True,
)
entries = Table(
    "entries",
    metadata,
    Column("tournament", Integer, _a_tournament(), primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("account", Integer, _an_account("SET NULL"), index=True),
    Column("rating", Integer),
    _required("is_provisional", Boolean),
    _required("is_active", Boolean),
)
pairings = Table(
    "pairings",
    metadata,
    Column("tournament", Integer, _a_tournament(), primary_key=True, autoincrement=False),
    Column("round", Integer, primary_key=True, autoincrement=False),
    # The numbers of the entries in seats 0 and 1. A bye has no second, and no match.
    Column("first", Integer, primary_key=True, autoincrement=False),
    Column("second", Integer),
    Column("match", Text, _a_match(), unique=True),
    Column("outcome", Text),
)
daily_results = Table(
    "daily_results",
    metadata,
    Column("day", Text, primary_key=True),
    Column("account", Integer, _an_account(), primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _required("score", Integer),
)

BACKED_UP = (
    *(server_values, accounts, keys, codes, documents, matches, seats, challenges, match_terms),
    *(ratings, rating_changes, messages, relations, tournaments, entries, pairings, daily_results),
)
"""Each comes after those that it refers to. The others describe only a running server."""
