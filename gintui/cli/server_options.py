"""The options of `gintui serve` and `gintui accounts`."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gintui.server.config import Config
from gintui.text.i18n import _

_MAX_NUMBER = 1_000_000
_MIN_WINDOW, _MAX_WINDOW = (40, 16), 1000


def add_server_commands(
    command: Callable[..., argparse.ArgumentParser],
    screen: argparse.ArgumentParser,
    machine: argparse.ArgumentParser,
) -> None:
    serve = command("serve", _("let people play over ssh, against the computer or each other"), screen)
    defaults = Config()
    serve.add_argument(
        "--host",
        metavar="H",
        default=defaults.host,
        help=_("the address to listen on (default: %(default)s)"),
    )
    serve.add_argument(
        "--port",
        metavar="P",
        type=number_within(int, 0, 65535),
        default=defaults.port,
        help=_("the port, or 0 for any free one (default: %(default)s)"),
    )
    serve.add_argument(
        "--authorized-keys",
        metavar="FILE",
        type=Path,
        help=_("admit only the keys in this file, and no guests"),
    )
    limits = serve.add_argument_group(_("limits"))
    for name, kind, meaning in (
        ("max_connections", number_within(int, 1, _MAX_NUMBER), _("players at a time")),
        (
            "max_per_address",
            number_within(int, 1, _MAX_NUMBER),
            _("players at a time from one address, loopback aside"),
        ),
        ("login_seconds", number_within(float, 0.1, 3600), _("time to log in and start the game")),
        ("idle_minutes", number_within(float, 0.01, 720), _("time without a key")),
        ("max_new_accounts", number_within(int, 0, _MAX_NUMBER), _("new accounts in an hour")),
        ("max_matches", number_within(int, 1, _MAX_NUMBER), _("matches kept for each account")),
        ("max_memory", number_within(int, 1, _MAX_NUMBER), _("megabytes for each player's process")),
        ("rollout_workers", number_within(int, 0, 64), _("processes that run everyone's rollouts")),
        ("rollout_minutes", number_within(float, 0, 1440), _("minutes of rollouts for each player in a day")),
    ):
        limits.add_argument(
            "--" + name.replace("_", "-"),
            metavar="N",
            type=kind,
            default=getattr(defaults.limits, name),
            help=f"{meaning} (%(default)s)",
        )
    limits.add_argument(
        "--max-window",
        metavar="WxH",
        type=_window,
        default="{}x{}".format(*defaults.limits.max_window),
        help=_("the most columns and rows drawn") + " (%(default)s)",
    )

    accounts = command("accounts", _("list, ban or delete the accounts of the server"), machine)
    accounts.add_argument("action", nargs="?", choices=("list", "ban", "unban", "delete"), default="list")
    accounts.add_argument("name", metavar="NAME", nargs="?", help=_("the account's name"))
    accounts.set_defaults(wrong_usage=accounts.error)


def number_within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if low <= kind(text) <= high:
                return kind(text)
        raise argparse.ArgumentTypeError(
            _("must be a number from {low} to {high}").format(low=low, high=high)
        )

    return parse


def _window(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,4})[xX×](\d{1,4})", text)
    size = (int(found[1]), int(found[2])) if found else (0, 0)
    if not all(least <= side <= _MAX_WINDOW for least, side in zip(_MIN_WINDOW, size, strict=True)):
        raise argparse.ArgumentTypeError(_("must be a size from 40x16 to 1000x1000"))
    return size
