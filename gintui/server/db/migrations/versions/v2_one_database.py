"""The first schema. Version 1 was a folder of files, which `import_version_1` reads."""

from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text

revision, down_revision = "2", None


def upgrade() -> None:
    _accounts()
    _matches()
    _running_server()
    for table, column in (
        ("accounts", "skeleton"),
        ("keys", "account"),
        ("seats", "account"),
        ("challenges", "host"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
    op.create_index("accounts_by_state", "accounts", ["state", "created"])
    op.create_index("matches_by_end", "matches", ["is_refereed", "ended"])


def _required(**kinds: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _optional(**kinds: Any) -> list[Column[Any]]:
    return [Column(name, kind) for name, kind in kinds.items()]


def _account(name: str = "account", on_delete: str = "CASCADE", **options: Any) -> Column[int]:
    return Column(name, Integer, ForeignKey("accounts.id", ondelete=on_delete), **options)


def _accounts() -> None:
    op.create_table("server_values", Column("name", Text, primary_key=True), *_required(value=LargeBinary))
    op.create_table(
        "accounts",
        Column("id", Integer, primary_key=True),
        Column("folded_name", Text, unique=True),
        *_optional(skeleton=Text, last_token=Text),
        *_required(name=Text, state=Text, created=Double, seen=Double),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "keys",
        Column("fingerprint", Text, primary_key=True),
        _account(nullable=False),
        *_required(kind=Text, added=Double, is_invited=Boolean),
    )
    op.create_table(
        "codes",
        Column("digest", Text, primary_key=True),
        _account(),
        *_required(is_from_operator=Boolean, expires=Double),
    )
    op.create_table(
        "documents",
        _account(primary_key=True),
        Column("name", Text, primary_key=True),
        *_required(data=LargeBinary),
    )


def _matches() -> None:
    op.create_table(
        "matches",
        Column("id", Text, primary_key=True),
        *_required(is_refereed=Boolean, revision=Integer, created=Double),
        *_optional(ended=Double, end_reason=Text, turn=Integer, winner=Integer),
        *_optional(preset=Text, deals=Integer, score_0=Integer, score_1=Integer),
        # Last, because SQLite reads a row from its start.
        *_required(summary=LargeBinary, save=LargeBinary),
    )
    op.create_table(
        "seats",
        Column("match", Text, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        _account(on_delete="SET NULL"),
        *_required(name=Text, title=Text, acknowledged_deals=Integer, state=Text),
    )
    op.create_table(
        "challenges",
        Column("id", Integer, primary_key=True),
        _account("host", nullable=False),
        _account("invited"),
        Column("code", Text, unique=True),
        *_required(rules=Text, is_rematch=Boolean, opened=Double),
        sqlite_autoincrement=True,
    )


def _running_server() -> None:
    op.create_table("nodes", Column("id", Text, primary_key=True), *_required(heartbeat=Double))
    op.create_table(
        "sessions",
        _account(primary_key=True, autoincrement=False),
        Column("node", Text, ForeignKey("nodes.id", ondelete="CASCADE"), nullable=False),
        *_optional(match=Text),
        *_required(token=Text, address=Text, since=Double, is_playing=Boolean),
    )
    op.create_table(
        "operator_events",
        Column("id", Integer, primary_key=True),
        *_required(event=LargeBinary, sent=Double),
        sqlite_autoincrement=True,
    )
