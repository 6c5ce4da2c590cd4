"""The game in lines that are only ever added, for a screen reader or a pipe."""
