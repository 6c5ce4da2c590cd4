"""The options of `gintui arena`, `gintui bot` and `gintui train`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from gintui.bots.levels import ARENA_LEVELS
from gintui.cli.server_options import number_within
from gintui.engine.cards import normalize_word
from gintui.text.i18n import _

_MAX_NUMBER = 1_000_000_000
_MAX_JOBS = 256


def add_bot_commands(
    command: Callable[..., argparse.ArgumentParser],
    language: argparse.ArgumentParser,
    machine: argparse.ArgumentParser,
    dealing: argparse.ArgumentParser,
) -> None:
    levels = ", ".join(ARENA_LEVELS)
    arena = command("arena", _("play one bot against another and report"), machine, dealing)
    player = _("{levels}, or cmd:COMMAND for a program that speaks the bot protocol").format(levels=levels)
    arena.add_argument("first", metavar="A", help=player)
    arena.add_argument("second", metavar="B", help=_("the same, for its opponent"))
    arena.add_argument(
        "--games",
        metavar="N",
        type=number_within(int, 1, _MAX_NUMBER),
        default=200,
        help=_("how many matches to play (default: %(default)s)"),
    )
    arena.add_argument(
        "--jobs",
        metavar="N",
        type=number_within(int, 1, _MAX_JOBS),
        help=_("how many games to play at a time (default: one for each core)"),
    )

    bot = command("bot", _("speak the bot protocol on standard input and output"), language)
    bot.add_argument("level", metavar="LEVEL", type=normalize_word, help=levels)

    train = command("train", _("train the network of expert and master, or resume its training"), language)
    train.add_argument(
        "folder", metavar="FOLDER", type=Path, help=_("where the checkpoint and the weights go")
    )
    for name, least, meaning in (
        ("--deals", 1, _("how many deals to learn from (default: as for the shipped weights)")),
        ("--seed", 0, _("the seed of the run (default: as for the shipped weights)")),
    ):
        train.add_argument(name, metavar="N", type=number_within(int, least, _MAX_NUMBER), help=meaning)
    train.add_argument(
        "--from", dest="start", metavar="FILE", type=Path, help=_("weights to train further (default: none)")
    )
