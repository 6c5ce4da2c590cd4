"""`gintui` with no command: opens the home screen."""

import argparse

from gintui.cli.run_app import run_app
from gintui.play.local_library import LocalLibrary
from gintui.storage.folders import Folders


def run(options: argparse.Namespace) -> int:
    return run_app(options, LocalLibrary(Folders.of_user()))
