"""What the home screen says of saved matches and of a server's other players."""

from collections.abc import Sequence
from math import inf

from gintui.play.clock import HOUR, now
from gintui.play.lobby import LobbyState
from gintui.storage.summaries import Summary
from gintui.text.game import each_game, score_line
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, Strong, plain, say
from gintui.ui.common.names import short_names
from gintui.ui.drawing.cells import shorten
from gintui.ui.drawing.text import width_of

_MENU_MARGINS, _HOURS_OF_WARNING, _LONGEST_TOURNAMENT = 9, 12, 12


def first_and_more(names: Sequence[str]) -> tuple[str]:
    return (
        _("{name} and {count} more").format(name=names[0], count=len(names) - 1) if names[1:] else names[0],
    )


def opponents(matches: Sequence[Summary]) -> tuple[str]:
    return first_and_more([short_names(match.names)[1 - match.own_seat] for match in matches])


def urgency(match: Summary) -> Phrase:
    """A warning, once a move a day has only hours left."""
    hours = ((match.deadline or inf) - now()) / HOUR
    if hours >= _HOURS_OF_WARNING:
        return ()
    return (" · ", Strong(_("{count} h left").format(count=int(hours)) if hours >= 1 else _("hurry")))


def standing(match: Summary, label: str, width: int) -> Phrase:
    """The score beside this label in a menu, on a screen of this width. Hollywood has one for each game."""
    names = short_names(match.names, 6 if width < 60 else 12)
    if not match.games:
        return (score_line(names, match.scores),)
    games = plain(each_game(match.games, "  "))
    forms = (
        *((f"{first} : {second}  {games}",) for first, second in (names, short_names(names, 6))),
        (games,),
        say(_("Games {scores}"), scores=", ".join(f"{first}:{second}" for first, second in match.games)),
        say(_("In all {totals}"), totals="{} : {}".format(*match.scores)),
    )
    return next((form for form in forms if width_of((label, *form)) <= width - _MENU_MARGINS), forms[-1])


def own_score(match: Summary) -> str:
    return f"{match.scores[match.own_seat]} : {match.scores[1 - match.own_seat]}"


def lobby_summary(state: LobbyState) -> Phrase:
    """The count of open tables, or else the next tournament, or else the count of players."""
    players, tables = state.counts.players, state.counts.tables
    if tables:
        return (ngettext("{count} table open", "{count} tables open", tables).format(count=tables),)
    if state.next_tournament:
        return say(_("Tournament: {name}"), name=shorten(state.next_tournament, _LONGEST_TOURNAMENT))
    others = ngettext("{count} other on", "{count} others on", players)
    return (others.format(count=players),) if players else ()
