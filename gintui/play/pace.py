"""The delays of each pace setting, in seconds."""

from msgspec import Struct


class Pace(Struct, frozen=True):
    bot_pause: float
    """The pause before each of the opponent's moves."""
    showdown_delay: float
    """How long a showdown, or the cover between two people, ignores Enter."""


PACES = {
    "instant": Pace(bot_pause=0, showdown_delay=0.15),
    "fast": Pace(bot_pause=0.25, showdown_delay=0.3),
    "normal": Pace(bot_pause=0.6, showdown_delay=0.5),
    "slow": Pace(bot_pause=1.3, showdown_delay=0.5),
}
