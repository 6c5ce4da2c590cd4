"""`gintui`"""

import argparse

from gintui.cli.run_app import open_screens
from gintui.play.local_library import LocalLibrary
from gintui.storage.folders import Folders


def run(options: argparse.Namespace) -> int:
    return open_screens(options, LocalLibrary(Folders.of_user()))
