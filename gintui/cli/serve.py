"""`gintui serve`"""

import argparse
import os
import socket
import warnings

from gintui.cli.output import show
from gintui.cli.server_options import database_url
from gintui.engine.errors import N_, GinError
from gintui.server.config import Config, Limits
from gintui.server.data_folder import DataFolder
from gintui.storage.settings import Settings
from gintui.text.i18n import _

_EVERY_ADDRESS = ("", "0.0.0.0", "::")


def run(options: argparse.Namespace) -> int:
    if not hasattr(os, "fork"):
        raise GinError(N_("The server needs a Unix, such as Linux, macOS or WSL"))
    # cryptography warns asyncssh of old algorithms, which is nothing that an operator can act on.
    warnings.filterwarnings("ignore", module="asyncssh")
    from gintui.server.main import serve

    config, data = config_from(options), DataFolder.of_user()

    def announce(port: int, fingerprint: str, web_port: int | None) -> None:
        host = socket.gethostname() if config.host in _EVERY_ADDRESS else config.host
        show(_("Data in {folder}").format(folder="PostgreSQL" if config.database else data.root))
        show(_("Host key {fingerprint}").format(fingerprint=fingerprint))
        show(_("To play: {command}").format(command=f"ssh -p {port} NAME@{host}"))
        if web_port is not None:
            address = f"http://[{host}]:{web_port}/" if ":" in host else f"http://{host}:{web_port}/"
            show(_("In a browser: {address}").format(address=address))

    serve(config, data, announce)
    return 0


def config_from(options: argparse.Namespace) -> Config:
    usual = Settings()
    return Config(
        host=options.host,
        port=options.port,
        web_port=options.web,
        trusts_proxy=options.trust_proxy,
        database=database_url(options),
        name=options.name,
        welcome=options.welcome,
        authorized_keys=options.authorized_keys,
        is_private=options.private,
        stop_seconds=options.stop_seconds,
        limits=Limits(**{name: getattr(options, name) for name in Limits.__struct_fields__}),
        defaults=Settings(
            language=options.lang or usual.language, ascii=options.ascii, pace=options.pace or usual.pace
        ),
    )
