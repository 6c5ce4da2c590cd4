"""Chat in the lobby, at a table, and among a table's spectators."""
