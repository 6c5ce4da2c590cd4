"""Looking back over finished play. Private."""
