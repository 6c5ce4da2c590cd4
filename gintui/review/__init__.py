"""The coach, which grades moves and measures luck, and the statistics. Private."""
