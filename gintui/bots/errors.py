"""Errors of the computer players."""

from gintui.engine.errors import GinError


class WeightsError(GinError):
    """The network's weights are missing or damaged."""
