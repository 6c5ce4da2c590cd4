"""How an episode begins: the terminal, the settings, the saved matches and the command."""

from functools import cache
from random import Random

from msgspec import Struct

from gintui import Player, Rules, save
from gintui.engine.rules import PRESETS
from gintui.play.library import OPPONENTS
from gintui.play.seat import HUMAN
from gintui.storage.settings import CHOICES
from tests.support.matches import random_positions, saved
from tests.support.positions import POSITIONS, save_a_season
from tests.support.screens import write_settings

_TERMINALS = ({}, {}, {}, {"TERM": "xterm"}, {"NO_COLOR": "1"})
_NAMES = ("", "", "山田 太郎", "W" * 40, "[b]{x}[/b]")
_MATCHES = 300
_RARER_RULES = ("open_discards", "fiftieth_card", "eleven_card_deal", "layoff_on_gin")


class Start(Struct, frozen=True):
    """The home screen, unless there is a match to resume or to replay."""

    command: str = ""
    match: str = ""


def environment(root, chance):
    usual = {"LANG": "C.UTF-8", "TERM": "xterm-256color", "LOGNAME": "north", "PYTHONUTF8": "1"}
    return (
        usual | {"HOME": str(root / "files"), "GINTUI_HOME": str(root / "home")} | chance.choice(_TERMINALS)
    )


def some_rules(chance, presets=tuple(PRESETS)):
    """Mostly short matches, so that they end."""
    rarer = {key: True for key in _RARER_RULES if chance.random() < 0.3}
    rarer |= {key: chance.choice((0, 0, 2)) for key in ("gin_boxes", "undercut_boxes")}
    return Rules(chance.choice(presets), target=chance.choice((1, 1, 20, 50)), **rarer)


def some_match(chance):
    """One of a few hundred, so that a long run does not spend its time on the coach's reviews of them."""
    return _numbered_match(chance.randrange(_MATCHES))


@cache
def _numbered_match(number):
    """A random position, which is often one of the last of its deal."""
    chance = Random(number)
    positions = list(random_positions(some_rules(chance), chance, most_deals=2))
    ends = [index for index, match in enumerate(positions) if match.turn is None]
    late = max(chance.choice(ends) - chance.randrange(6), 0)
    return positions[late] if chance.random() < 0.6 else chance.choice(positions)


def furnish(folders, chance):
    settings = {
        "language": chance.choice(("en", "ja")),
        "theme": chance.choice(CHOICES["theme"]),
        "four_colours": chance.random() < 0.3,
        "ascii": chance.random() < 0.1,
        "pace": "instant",
        "name": chance.choice(_NAMES),
    }
    write_settings(folders, "".join(f'{key} = "{value}"\n' for key, value in settings.items()))
    roll = chance.random()
    if roll < 0.08:
        return Start()
    if roll < 0.5:
        save_a_season(folders)
    if chance.random() < 0.3:
        record = POSITIONS[chance.choice(list(POSITIONS))]
    else:
        opponent = chance.choice(OPPONENTS)
        players = (
            Player(chance.choice(_NAMES) or "North"),
            Player("South", None if opponent == HUMAN else opponent),
        )
        record = saved(some_match(chance), players[:: chance.choice((1, -1))])
    save(record, folders.save_path("5eed0001"))
    command = chance.choice(("", "", "", "", "resume", "resume", "resume", "replay"))
    return Start() if command == "replay" and not record.match.sheet.results else Start(command, "5eed0001")
