"""The table: a deal being played."""
