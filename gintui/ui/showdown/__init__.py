"""Both hands face up, at the table and in a replay."""
