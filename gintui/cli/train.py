"""`gintui train`"""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from gintui.bots.cores import usable_cores
from gintui.bots.errors import WeightsError
from gintui.bots.network.weights import Network, digest_of, read_network
from gintui.cli.output import show
from gintui.cli.progress_bar import progress_bar
from gintui.engine.errors import N_, GinError
from gintui.storage.atomic_write import write_atomically
from gintui.storage.errors import from_system, in_file
from gintui.text.i18n import _

if TYPE_CHECKING:
    from gintui.bots.training.run import Run

CHECKPOINT, WEIGHTS = "checkpoint.pt", "weights.npz"
_SECONDS_BETWEEN_CHECKPOINTS = 60


def run(options: argparse.Namespace) -> int:
    if missing := [package for package in ("numba", "torch") if not find_spec(package)]:
        raise GinError(
            N_('Training needs {packages}: install the "train" extra'), packages=", ".join(missing)
        )
    training = _start_or_resume(options.folder, options.deals, options.seed, options.start)
    # At once, so that a folder that cannot be written costs no time.
    _save(training, options.folder)
    with (
        progress_bar(training.goal, training.deals) as advance,
        ThreadPoolExecutor(usable_cores()) as pool,
    ):
        last_save = monotonic()
        while training.deals < training.goal:
            training.play_round(pool)
            errors = _("errors: belief {belief}, value {value}")
            advance(
                training.deals,
                errors.format(
                    belief=f"{training.errors['belief']:.1f}", value=f"{training.errors['value']:.0f}"
                ),
            )
            if monotonic() - last_save > _SECONDS_BETWEEN_CHECKPOINTS:
                _save(training, options.folder)
                last_save = monotonic()
    _save(training, options.folder)
    show(
        _("Deals played: {deals}. The weights are in {file}").format(
            deals=training.deals, file=options.folder / WEIGHTS
        )
    )
    return 0


def _read_checkpoint(folder: Path) -> bytes | None:
    try:
        return (folder / CHECKPOINT).read_bytes()
    except FileNotFoundError:
        if not os.path.lexists(folder / WEIGHTS):
            return None
    except OSError as error:
        raise in_file(folder / CHECKPOINT, from_system(error)) from None
    raise GinError(
        N_("A new run would overwrite {file}: move it, or use another folder"), file=str(folder / WEIGHTS)
    )


def _read_weights(file: Path) -> Network:
    try:
        return read_network(file)
    except WeightsError:
        raise GinError(
            N_("{file} is missing, or holds no weights for these networks"), file=str(file)
        ) from None


def _start_or_resume(folder: Path, deals: int | None, seed: int | None, start: Path | None) -> "Run":
    """What is not asked for is as in the checkpoint or, with none, as for the shipped weights."""
    checkpoint, saved = folder / CHECKPOINT, _read_checkpoint(folder)
    network = None if start is None else _read_weights(start)
    from gintui.bots.training.run import SHIPPED_DEALS, SHIPPED_SEED, Run

    if saved is None:
        training = Run(deals or SHIPPED_DEALS, SHIPPED_SEED if seed is None else seed)
        if network:
            training.start_from(network)
        return training
    try:
        training = Run.resumed(saved)
    except GinError as error:
        raise GinError(N_("{file}: {cause}"), file=str(checkpoint), cause=error) from None
    if deals not in (None, training.goal) or seed not in (None, training.seed):
        raise GinError(
            N_("{file} is of a run with --deals {deals} --seed {seed}: resume that, or use another folder"),
            file=str(checkpoint),
            deals=training.goal,
            seed=training.seed,
        )
    if network and digest_of(network) != training.start:
        raise GinError(
            N_("{file} is of a run from other weights: resume that, or use another folder"),
            file=str(checkpoint),
        )
    return training


def _save(training: "Run", folder: Path) -> None:
    try:
        write_atomically(folder / CHECKPOINT, training.checkpoint(), 0o644)
        write_atomically(folder / WEIGHTS, training.weights(), 0o644)
    except OSError as error:
        raise in_file(folder, from_system(error)) from None
