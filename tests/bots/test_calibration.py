"""The tool that fits the belief's corrections and the critic, on data whose answers are known."""

import numpy as np
import pytest

pytestmark = pytest.mark.deep


def test_it_finds_the_slope_and_shift_that_made_the_labels():
    from tools.calibration import fit_line

    rng = np.random.default_rng(1)
    odds = rng.normal(0, 2, 50_000)
    labels = (rng.random(len(odds)) < 1 / (1 + np.exp(-1.3 * odds - 0.4))).astype(float)
    labels[::3] = np.nan
    assert fit_line(1 / (1 + np.exp(-odds)), labels) == pytest.approx((1.3, 0.4), abs=0.05)


def test_it_finds_how_true_hands_differ_from_their_decoys():
    from tools.calibration import fit_critic

    shapes = np.random.default_rng(1).normal(size=(5000, 20, 2))
    # Shifting a normal distribution tilts it by the shift.
    shapes[:, -1] += (0.5, -1.0)
    assert fit_critic(shapes) == pytest.approx((0.5, -1.0), abs=0.05)
