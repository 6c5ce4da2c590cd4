"""Admitting players, and running a process for each."""
