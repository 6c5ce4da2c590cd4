"""Trains the networks by self-play. Only `compiler`, `learner` and `run` need the `train` extra."""
