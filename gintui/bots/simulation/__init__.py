"""Plays many deals at once, for training and for rollouts.

Each function runs as plain Python, and as compiled by `compiler`. Only `compiler` needs numba.
"""
