"""The options of `gintui serve`, `gintui accounts` and `gintui club`."""

import argparse
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gintui.engine.cards import normalize_word
from gintui.engine.errors import N_, GinError
from gintui.server.config import Config
from gintui.text.i18n import _
from gintui.text.phrases import printable

_MAX_NUMBER = 1_000_000
# In columns. A name must fit the narrowest screen, and a message two lines of the usual one.
_MAX_NAME, MAX_MESSAGE = 22, 120
_MIN_WINDOW, _MAX_WINDOW = (40, 16), 1000


def add_server_commands(
    command: Callable[..., argparse.ArgumentParser],
    screen: argparse.ArgumentParser,
    machine: argparse.ArgumentParser,
) -> None:
    database = argparse.ArgumentParser(add_help=False)
    database.add_argument(
        "--database",
        metavar="URL",
        help=_("postgresql://user@host/name (default: GINTUI_DATABASE, or else SQLite)"),
    )
    serve = command(
        "serve", _("let people play over ssh, against the computer or each other"), screen, database
    )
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
        "--web",
        metavar="PORT",
        type=number_within(int, 0, 65535),
        help=_("serve the game to browsers too, at this port"),
    )
    serve.add_argument(
        "--trust-proxy",
        action="store_true",
        help=_("take a browser's address from the reverse proxy in front of that port"),
    )
    serve.add_argument(
        "--authorized-keys",
        metavar="FILE",
        type=Path,
        help=_("admit only the keys in this file and those you invite, and no guests"),
    )
    serve.add_argument("--private", action="store_true", help=_("admit only members and those you invite"))
    serve.add_argument(
        "--name",
        metavar="TEXT",
        type=text_within(_MAX_NAME),
        default="",
        help=_("the server's name, shown at home"),
    )
    serve.add_argument(
        "--welcome",
        metavar="TEXT",
        type=text_within(MAX_MESSAGE),
        default="",
        help=_("a message shown at home"),
    )
    serve.add_argument(
        "--stop-seconds",
        metavar="N",
        type=number_within(float, 0, 3600),
        default=defaults.stop_seconds,
        help=_("how long the players are warned before a stop") + " (%(default)s)",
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

    accounts = command("accounts", _("list and manage the accounts of the server"), machine, database)
    actions: tuple[str, ...] = (
        "list",
        "ban",
        "unban",
        "delete",
        "code",
        "rename",
        "kick",
        "silence",
        "unsilence",
    )
    accounts.add_argument("action", nargs="?", choices=actions, default="list")
    accounts.add_argument("name", metavar="NAME", nargs="?", help=_("the account's name"))
    accounts.add_argument("new_name", metavar="NEW", nargs="?", help=_("for rename: the new name"))
    accounts.add_argument("--yes", action="store_true", help=_("delete without asking"))
    accounts.set_defaults(wrong_usage=accounts.error)

    club = command(
        "club", _("run the club: results, ratings, tournaments, announcements and backups"), machine, database
    )
    actions = ("who", "say", "results", "standings", "tournament", "settle", "invite", "backup", "restore")
    club.add_argument("action", choices=actions)
    club.add_argument(
        "words",
        metavar="ARGUMENT",
        nargs="*",
        help=_("say TEXT; results [NAME]; settle [MATCH [WINNER]]; backup FILE; restore FILE; tournament"
               " [list | create NAME | export N | cancel N | enter N NAME... | withdraw N NAME...]"),
    )  # fmt: skip
    _add_tournament_options(club.add_argument_group(_("for tournament create")).add_argument)
    club.set_defaults(wrong_usage=club.error)


def _add_tournament_options(add: Callable[..., object]) -> None:
    add(
        "--starts",
        metavar="TIME",
        help=_("20:00, 2027-01-31 20:00, +15 for minutes from now, or now (default: +10)"),
    )
    add("--rounds", metavar="N", type=int, help=_("how many rounds (default: 4)"))
    add(
        "--clock",
        metavar="CLOCK",
        help=_("the time for a turn, and any reserve: 2d, or 30s+3m (the default)"),
    )
    add("--rules", metavar="PRESET", type=normalize_word, help=_("the rules (default: standard)"))
    add("--set", metavar="KEY=VALUE", action="append", help=_("change one rule"))
    add("--rated", action="store_true", default=None, help=_("its matches move the ratings"))
    duplicate = _("the same cards at every table, with this many deals a round (default: 4)")
    add("--duplicate", metavar="DEALS", type=int, nargs="?", const=4, help=duplicate)


def text_within(columns: int) -> Callable[[str], str]:
    def parse(typed: str) -> str:
        from rich.cells import cell_len

        if cell_len(text := printable(typed).strip()) > columns:
            raise argparse.ArgumentTypeError(_("must be at most {count} columns wide").format(count=columns))
        return text

    return parse


def database_url(options: argparse.Namespace) -> str | None:
    """The message does not quote it, as it may hold a password."""
    url = options.database or os.environ.get("GINTUI_DATABASE") or None
    if url and not re.match(r"postgres(ql(\+psycopg)?)?://", url):
        raise GinError(N_("The database's URL must be like postgresql://user@host/name"))
    return url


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
