"""Alembic's scripts. docs/architecture.md says how to add one."""
