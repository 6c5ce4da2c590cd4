"""Admitting players, and running a process on a pseudo-terminal for each."""
