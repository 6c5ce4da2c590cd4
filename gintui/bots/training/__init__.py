"""Trains the networks by self-play. Only `arithmetic`, `compiler`, `learner` and `run` need the extra."""
