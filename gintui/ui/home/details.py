"""What the home screen says of saved matches and of a server's other players."""

from collections.abc import Sequence

from gintui.play.lobby import LobbyState
from gintui.storage.summaries import Summary
from gintui.text.game import each_game, score_line
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, Strong, plain, say
from gintui.ui.common.names import short_names
from gintui.ui.drawing.text import width_of

_MENU_MARGINS = 9


def opponents(matches: Sequence[Summary]) -> tuple[str]:
    """The first one's name, and how many more there are."""
    name = short_names(matches[0].names)[1 - matches[0].own_seat]
    return (_("{name} and {count} more").format(name=name, count=len(matches) - 1) if matches[1:] else name,)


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


def lobby_summary(state: LobbyState, own_name: str) -> Phrase:
    """An invitation if there is one, or else the count of open tables, or else of players."""
    if any(table.invited == own_name for table in state.challenges):
        return (Strong(_("an invitation")),)
    players, tables = state.counts.players, state.counts.tables
    if tables:
        return (ngettext("{count} table open", "{count} tables open", tables).format(count=tables),)
    others = ngettext("{count} other on", "{count} others on", players)
    return (others.format(count=players),) if players else ()
