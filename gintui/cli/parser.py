"""The argument parser: every command and its options."""

import argparse
from typing import NoReturn

from gintui._version import __version__
from gintui.bots.levels import DEFAULT_LEVEL, LEVELS
from gintui.engine.cards import normalize_word
from gintui.engine.rules import PRESETS, RULE_KEYS
from gintui.storage.settings import CHOICES
from gintui.text.i18n import LANGUAGES, _
from gintui.text.phrases import printable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # The message may quote an argument.
        super().error(printable(message))


def build_parser(only_play: bool = False) -> argparse.ArgumentParser:
    """With `only_play`, it has no commands but `play` and `resume`, which shortens their start-up."""
    # Allowed before or after the command's name. Without SUPPRESS, a subparser's default would override them.
    language = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    language.add_argument("--lang", choices=LANGUAGES, help=_("the language (default: the locale's)"))
    screen = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS, parents=[language])
    screen.add_argument("--pace", choices=CHOICES["pace"], help=_("how long the opponent's moves take"))
    screen.add_argument("--ascii", action="store_true", help=_("draw with ASCII characters only"))
    playing = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS, parents=[screen])
    playing.add_argument(
        "--plain", action="store_true", help=_("play in plain lines, for a screen reader or a pipe")
    )
    # Abbreviations are off: one that works today would break when an option is added.
    parser: argparse.ArgumentParser = _Parser(
        prog="gintui",
        description=_("Gin Rummy, full screen, in a terminal. With no command, opens the home screen."),
        parents=[playing],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"gintui {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title=_("commands"))

    def command(name: str, summary: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, parents=parents, allow_abbrev=False
        )

    json_output = argparse.ArgumentParser(add_help=False, parents=[language])
    json_output.add_argument("--json", action="store_true", help=_("print one JSON object a line"))
    dealing = argparse.ArgumentParser(add_help=False)
    dealing.add_argument(
        "--rules",
        metavar="PRESET",
        type=normalize_word,
        default="standard",
        help=_("{presets} (default: standard)").format(presets=", ".join(PRESETS)),
    )
    dealing.add_argument("--seed", metavar="N", type=int, help=_("deal the same cards every time"))
    match_help = _('a save file, or an id from "gintui saves"')

    play = command("play", _("start a match at once"), playing, dealing)
    play.add_argument(
        "--opponent",
        metavar="LEVEL",
        type=normalize_word,
        default=DEFAULT_LEVEL,
        help=_("{levels}, or human for two at one keyboard (default: casual)").format(
            levels=", ".join(LEVELS)
        ),
    )
    play.add_argument(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help=_("change one rule: {keys}").format(keys=", ".join(RULE_KEYS)),
    )

    resume = command("resume", _("go back to a match; by default the latest unfinished one"), playing)
    resume.add_argument("match", metavar="MATCH", nargs="?", help=match_help)
    if only_play:
        return parser
    from gintui.cli.bot_options import add_bot_commands
    from gintui.cli.server_options import add_server_commands

    replay = command("replay", _("step through the finished deals of a match"), playing)
    replay.add_argument("match", metavar="MATCH", help=match_help)
    replay.add_argument("--deal", metavar="N", type=int, help=_("start at, or print only, this deal"))
    replay.add_argument("--text", action="store_true", help=_("print a transcript instead"))

    review = command("review", _("grade every decision of a match, and measure its luck"), json_output)
    review.add_argument("match", metavar="MATCH", help=match_help)
    review.add_argument(
        "--deep", action="store_true", help=_("roll out the close decisions, which takes about a minute")
    )
    review.add_argument("--ascii", action="store_true", default=argparse.SUPPRESS, help=_("print ASCII only"))

    for spelling, summary in (
        ("analyse", _("rank every legal move of a position")),
        ("analyze", _("the same as analyse")),
    ):
        _add_analyse_options(command(spelling, summary, json_output))

    command("saves", _("list the saved matches"), json_output)

    check = command("check", _("replay save files through the rules and report"), json_output)
    check.add_argument("files", metavar="FILE", nargs="+", help=_("a save file"))

    solve = command("solve", _("find the best melds of 10 cards, discard of 11, or defence"), json_output)
    solve.add_argument(
        "cards",
        metavar="CARDS",
        nargs="+",
        help=_('cards like AS 7H TD; add "vs" and the knocker\'s melds, with / between them, for a defence;'
               ' or - to read one hand a line'),
    )  # fmt: skip
    add_bot_commands(command, language, json_output, dealing)
    add_server_commands(command, screen, json_output)
    return parser


def _add_analyse_options(analyse: argparse.ArgumentParser) -> None:
    analyse.set_defaults(command="analyse")
    analyse.add_argument(
        "position",
        metavar="POSITION",
        nargs="+",
        help=_('a line like "hand AS AH AD 7S 7H 7C 2C 3C 5S 6H QC; taken QD; stock 12"; or a match, with'
               " --deal and --move; or - to read one position a line"),
    )  # fmt: skip
    analyse.add_argument("--deal", metavar="N", type=int, help=_("the deal of the match"))
    analyse.add_argument("--move", metavar="M", type=int, help=_("the position after this many moves"))
    analyse.add_argument(
        "--rollouts", metavar="N", type=int, default=0, help=_("play every move out this many times")
    )
    analyse.add_argument(
        "--ascii", action="store_true", default=argparse.SUPPRESS, help=_("print ASCII only")
    )
