"""Running matches: the seam between the screens and whatever is behind them. Private."""
