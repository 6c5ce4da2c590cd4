"""`gintui serve`"""

import argparse
import os
import socket
import warnings

from gintui.cli.output import show
from gintui.engine.errors import N_, GinError
from gintui.server.data_folder import ServerData
from gintui.server.config import Limits, Setup
from gintui.storage.settings import Settings
from gintui.text.i18n import _

_EVERY_ADDRESS = ("", "0.0.0.0", "::")


def run(options: argparse.Namespace) -> int:
    if not hasattr(os, "fork"):
        raise GinError(N_("The server needs a Unix, such as Linux, macOS or WSL"))
    # cryptography warns asyncssh of old algorithms, which is nothing that an operator can act on.
    warnings.filterwarnings("ignore", module="asyncssh")
    from gintui.server.main import serve

    usual, data = Settings(), ServerData.of_user()
    setup = Setup(
        host=options.host,
        port=options.port,
        authorized_keys=options.authorized_keys,
        limits=Limits(**{name: getattr(options, name) for name in Limits.__struct_fields__}),
        defaults=Settings(
            language=options.lang or usual.language, ascii=options.ascii, pace=options.pace or usual.pace
        ),
    )

    def announce(port: int, fingerprint: str) -> None:
        host = socket.gethostname() if setup.host in _EVERY_ADDRESS else setup.host
        show(_("Data in {folder}").format(folder=data.root))
        show(_("Host key {fingerprint}").format(fingerprint=fingerprint))
        show(_("To play: {command}").format(command=f"ssh -p {port} NAME@{host}"))

    serve(setup, data, announce)
    return 0
