"""Trains the networks by self-play. Only `torch_model`, `learner` and `run` need the train extra."""
