"""Runs the coach and the levels with their slowest function compiled by numba."""

from dataclasses import fields
from operator import attrgetter
from unittest.mock import patch

import numpy as np

from gintui.bots.network import features
from gintui.bots.network.context import CONTEXT_WIDTH
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import Stakes
from gintui.bots.training.compiler import compiled
from gintui.bots.training.records import records

# numpy fills a record from a tuple of its fields.
as_seen_record, as_stakes_record = (
    attrgetter(*(field.name for field in fields(kind))) for kind in (Seen, Stakes)
)


def compiled_features():
    fast, row = compiled(features.describe_option), np.zeros(features.WIDTH)
    seens, payoffs, last = records(Seen, 1), records(Stakes, 1), {}

    def describe_option(seen, stakes, odds, hand, discard, wanted):
        if last.get("stakes") is not stakes:
            last["stakes"], payoffs[0] = stakes, as_stakes_record(stakes)
        if last.get("odds") is not odds:
            last.update(odds=odds, array=np.array(odds))
        seens[0], row[:] = as_seen_record(seen), 0.0
        deadwood = fast(seens[0], payoffs[0], last["array"], int(hand), discard, row)
        wanted[CONTEXT_WIDTH:] = row[CONTEXT_WIDTH:].tolist()
        return deadwood

    return patch.object(features, "describe_option", describe_option)
