"""The networks behind `expert`, `master` and the coach.

The modules that compute inputs run as plain Python in play, and are compiled for training and rollouts, so
they keep to the Python that numba understands.
"""
