"""Opens the server's database for one of the operator's commands."""

import argparse
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gintui.cli.server_options import database_url
from gintui.engine.errors import N_, GinError
from gintui.server.data_folder import DataFolder
from gintui.server.log import log_to
from gintui.storage.errors import from_system, in_file

if TYPE_CHECKING:
    from gintui.server.db.database import Database


@contextmanager
def server_database(options: argparse.Namespace, may_create: bool = False) -> Iterator["Database"]:
    # cryptography warns asyncssh of old algorithms, which is nothing that an operator can act on.
    warnings.filterwarnings("ignore", module="asyncssh")
    from gintui.server.db.opening import open_database

    data, url = DataFolder.of_user(), database_url(options)
    if not (url or may_create or os.path.lexists(data.ledger)):
        try:
            data.database.stat()
        except FileNotFoundError:
            raise GinError(
                N_('There is no server data in {folder}: "gintui serve" makes it'), folder=data.root
            ) from None
        except OSError as error:
            raise in_file(data.database, from_system(error)) from None
    if os.path.lexists(data.ledger):
        # An import names any damaged file.
        log_to(sys.stderr)
    with open_database(data, url) as database:
        yield database
