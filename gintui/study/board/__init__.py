"""The state of the analysis board: its variations, its rollouts, and the position being edited."""
