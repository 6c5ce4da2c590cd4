"""What can go wrong with a computer player."""

from gintui.engine.errors import GinError


class WeightsError(GinError):
    """The network's weights are missing or damaged."""
