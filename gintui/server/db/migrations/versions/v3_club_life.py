"""Clocks, ratings, chat, tournaments and daily deals. An earlier match gets no terms, so it stays private."""

from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, false

revision, down_revision = "3", "2"


def upgrade() -> None:
    op.add_column("accounts", Column("is_silenced", Boolean, nullable=False, server_default=false()))
    for table, name, kind in (
        ("accounts", "guest_origin", Text),
        ("accounts", "dropped_from", Text),
        ("accounts", "expected_until", Double),
        ("challenges", "terms", Text),
        ("sessions", "seeking_since", Double),
    ):
        op.add_column(table, Column(name, kind))
    _matches()
    _members()
    _tournaments()
    for table, column in (
        ("match_terms", "deadline"),
        ("rating_changes", "match"),
        ("rating_changes", "deals"),
        ("messages", "room"),
        ("messages", "sent"),
        ("tournaments", "status"),
        ("entries", "account"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])


def _columns(nullable: bool, **kinds: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=nullable) for name, kind in kinds.items()]


def _key(name: str, kind: Any = Integer, of: str | None = None) -> Column[Any]:
    reference = [ForeignKey(f"{of}.id", ondelete="CASCADE")] if of else []
    return Column(name, kind, *reference, primary_key=True, autoincrement=False)


def _matches() -> None:
    op.create_table(
        "match_terms",
        _key("match", Text, "matches"),
        *_columns(False, is_rated=Boolean, is_public=Boolean, is_closed=Boolean, clock=Text),
        *_columns(True, deadline=Double),
    )
    op.create_table(
        "ratings",
        _key("account", of="accounts"),
        *_columns(False, value=Double, deviation=Double, updated=Double),
    )
    op.create_table(
        "rating_changes",
        _key("account", of="accounts"),
        _key("match", Text, "matches"),
        *_columns(False, made=Double, value=Integer, change=Integer),
        *_columns(True, loss=Double, deals=Integer),
    )


def _members() -> None:
    op.create_table(
        "messages",
        Column("id", Integer, primary_key=True),
        Column("account", Integer, ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False),
        *_columns(False, room=Text, text=Text, is_phrase=Boolean, sent=Double),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "relations",
        _key("account", of="accounts"),
        _key("other", of="accounts"),
        *_columns(False, relation=Text),
    )
    op.create_table(
        "daily_results",
        *(_key("day", Text), _key("account", of="accounts"), _key("number")),
        *_columns(False, score=Integer),
    )


def _tournaments() -> None:
    op.create_table(
        "tournaments",
        Column("id", Integer, primary_key=True),
        Column("organiser", Integer, ForeignKey("accounts.id", ondelete="SET NULL")),
        *_columns(False, plan=Text, status=Text, round=Integer),
        *_columns(True, next_round=Double),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entries",
        *(_key("tournament", of="tournaments"), _key("number")),
        Column("account", Integer, ForeignKey("accounts.id", ondelete="SET NULL")),
        *_columns(True, rating=Integer),
        *_columns(False, is_provisional=Boolean, is_active=Boolean),
    )
    op.create_table(
        "pairings",
        *(_key("tournament", of="tournaments"), _key("round"), _key("first")),
        Column("match", Text, ForeignKey("matches.id", ondelete="CASCADE"), unique=True),
        *_columns(True, second=Integer, outcome=Text),
    )
