"""The two networks behind `expert`, `master` and the coach.

`seen`, `belief`, `context`, `features`, `lookahead` and `loose_cards` run as plain Python in play and are
compiled in training, so they keep to the Python that numba understands.
"""
