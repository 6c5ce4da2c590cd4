"""The named scale of loss a deal."""

from bisect import bisect

from gintui.engine.errors import N_

# As docs/coach-accuracy.md measures them. `master` is the coach, so it loses nothing.
LEVEL_LOSSES = {"master": 0.0, "expert": 1.6, "casual": 3.6, "beginner": 8.8}
# Each name, and the loss up to which it holds.
BANDS = (
    (N_("Champion"), 1.0),
    (N_("Strong"), 2.75),
    (N_("Club player"), 5.5),
    (N_("Improving"), 8.5),
    (N_("Learning"), 12.0),
)
LEAST_DEALS = 10
"""With fewer, the figure is mostly chance."""


def band_name(loss: float) -> str:
    return BANDS[bisect([top for _name, top in BANDS[:-1]], round(loss, 1))][0]
