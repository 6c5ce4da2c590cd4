"""The lobby: what a player can do there, the open tables, the matches in play, and who is on."""

from collections.abc import Sequence
from typing import TypeAlias

from gintui.play.club.wording import clock_name, rating_text, terms_line
from gintui.play.lobby import (
    CHALLENGE_EXPIRES_DAYS,
    Challenge,
    LobbyState,
    OnlinePlayer,
    PublicMatch,
    Welcome,
)
from gintui.text.game import score_line
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, printable, say
from gintui.text.rule_names import preset_label, rules_label
from gintui.ui.common.names import short_names
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, paragraph
from gintui.ui.drawing.text import width_of

Row: TypeAlias = str | Challenge | PublicMatch | OnlinePlayer
"""A string is one of the actions at the top."""

PLAY, OPEN, JOIN = N_("Play someone"), N_("Open a table"), N_("Join with a code")
TOURNAMENTS, RATINGS = N_("Tournaments"), N_("Ratings")
ACTIONS = {
    PLAY: N_("Get an opponent near your rating, and play the computer while you wait."),
    OPEN: N_("Choose the rules, and wait for anyone or for a friend."),
    JOIN: N_("Sit at the table of a friend who gave you its code."),
    TOURNAMENTS: N_("Enter one, follow one, or schedule your own."),
    RATINGS: N_("Every member's rating and record. Invite anyone from there."),
}
_ROOMY = 44


def lobby_rows(state: LobbyState) -> list[Row]:
    return [*ACTIONS, *state.challenges, *state.matches, *state.players]


def lobby_page(
    state: LobbyState, own_name: str, welcome: Welcome, chosen: int, width: int, with_players: bool
) -> Page:
    rows = lobby_rows(state)

    def lines(kind: type) -> list[Line]:
        return [
            Line(_cells(row, state, own_name, width), at)
            for at, row in enumerate(rows)
            if isinstance(row, kind)
        ]

    gap = [BLANK] * (width >= _ROOMY)
    body = [*lines(str), *gap, *_section(_("Tables"), lines(Challenge), _("None is open")), *gap]
    body += _section(_("Matches"), lines(PublicMatch), _("None to watch"))
    if with_players:
        body += *gap, *_section(_("Players"), lines(OnlinePlayer), _("Nobody else is on"))
    foot = [
        RULE,
        *paragraph(_note(rows[chosen], own_name, welcome), width, 2 if width >= _ROOMY else 3, Weight.DIM),
    ]
    return Page(body, (), foot, _place_of(chosen, body), fills=True)


def players_panel(state: LobbyState, chosen: int) -> Page:
    first = len(lobby_rows(state)) - len(state.players)
    body = [Line(_player(player), index) for index, player in enumerate(state.players, first)]
    head = [Line([Cell((_("Players"),), weight=Weight.BOLD)]), RULE]
    nobody = [Line([Cell((_("Nobody else is on"),), weight=Weight.DIM)])]
    return Page(body or nobody, head, (), _place_of(chosen, body), fills=True)


def _place_of(chosen: int, body: Sequence[Line]) -> range:
    return next((range(at, at + 1) for at, line in enumerate(body) if line.target == chosen), range(0))


def _section(title: str, lines: Sequence[Line], if_empty: str) -> list[Line]:
    heading = Line([Cell((Strong(title), " "))], ruled=True)
    return [heading, *(lines or [Line([Cell((if_empty,), weight=Weight.DIM)])])]


def _player(player: OnlinePlayer) -> list[Cell]:
    status = _("playing") if player.is_playing else _("looking") * player.is_seeking
    return [
        Cell((printable(player.name),)),
        Cell((status,), text_width(status) + 1, "right", Weight.DIM),
        Cell((rating_text(player.rating).ljust(5) if player.rating else "",), 6, "right"),
    ]


def _cells(row: Row, state: LobbyState, own_name: str, width: int) -> list[Cell]:
    if isinstance(row, str):
        detail = {PLAY: _("looking…") * state.is_seeking, TOURNAMENTS: state.next_tournament}.get(row, "")
        return [Cell((_(row),), text_width(_(row)) + 1), Cell((detail,), align="right", weight=Weight.DIM)]
    if isinstance(row, OnlinePlayer):
        return _player(row)
    if isinstance(row, PublicMatch):
        status = _("finished") if row.is_over else _("live")
        score = score_line(short_names(row.names, (width - 21) // 2), row.scores)
        return [Cell((score,)), Cell((status,), text_width(status) + 1, "right", Weight.DIM)]
    is_own = row.host == own_name
    if row.code:
        terms = say(_("code {code}"), code=Strong(row.code))
    elif is_own:
        terms = say(_("for {name}"), name=row.invited) if row.invited else (_("for anyone"),)
    elif row.invited:
        terms = (Strong(_("offers a rematch") if row.is_rematch else _("invites you")),)
    else:
        terms = (f"{preset_label(row.rules)} · {clock_name(row.terms.clock)}",)
    return [
        Cell((_("Your table") if is_own else printable(row.host),)),
        Cell(terms, min(width_of(terms) + 1, width - 14), "right"),
    ]


def _note(row: Row, own_name: str, welcome: Welcome) -> Phrase:
    if isinstance(row, OnlinePlayer):
        return say(_("See {name}'s record, or invite them."), name=row.name)
    if isinstance(row, str):
        return (_(ACTIONS[row]),)
    if isinstance(row, PublicMatch):
        return (
            _("Replay it, with every card open.")
            if row.is_over
            else _("Watch it. Both hands show once a deal is over."),
        )
    if row.host != own_name:
        return (f"{terms_line(row.terms)} · {rules_label(row.rules)}",)
    if row.code and welcome.is_browser:
        return say(_("Send your friend this page's address, or the code {code}."), code=Strong(row.code))
    if row.code and (welcome.is_guest or row.terms.is_live):
        return say(
            _("Give your friend the code {code}. The table waits while you are on."), code=Strong(row.code)
        )
    if row.code:
        note = _("Give your friend the code {code}. The table waits {days} days, even if you leave.")
        return say(note, code=Strong(row.code), days=CHALLENGE_EXPIRES_DAYS)
    return (_("Waiting for an opponent. You can play the computer meanwhile."),)
