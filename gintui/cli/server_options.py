"""The options of `gintui serve` and `gintui accounts`."""

import argparse
from collections.abc import Callable


def add_server_commands(
    command: Callable[..., argparse.ArgumentParser],
    screen: argparse.ArgumentParser,
    machine: argparse.ArgumentParser,
) -> None:
    """Each is described here, apart from its module, so that other commands never import the server."""
