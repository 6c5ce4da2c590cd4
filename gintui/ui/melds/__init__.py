"""Arranging melds: to group a hand, to knock and to defend."""
