"""Drawing cards, hands and piles, and sorting a hand."""
