"""Rollouts: the value of a move, found by playing on from it against many possible hidden hands."""
