"""A player's loss a deal and leaks, and the lists of positions and deals behind them."""
