"""Trains the networks by self-play. Only `torch_model`, `compiler`, `learner` and `run` need the extra."""
