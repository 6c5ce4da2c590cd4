"""The lobby: what a player can do there, the open tables, and who is on."""

from collections.abc import Sequence
from typing import TypeAlias

from gintui.engine.rules import house_rules
from gintui.play.lobby import CHALLENGE_EXPIRES_DAYS, Challenge, LobbyState, OnlinePlayer
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, printable, say
from gintui.text.rule_names import preset_name, preset_summary, rules_label
from gintui.ui.drawing.pages import BLANK, RULE, Cell, Line, Page, Weight, paragraph

Row: TypeAlias = str | Challenge | OnlinePlayer
"""A string is one of the two actions at the top."""

OPEN, JOIN = N_("Open a table"), N_("Join with a code")
_ROOMY = 56


def lobby_rows(state: LobbyState) -> list[Row]:
    return [OPEN, JOIN, *state.challenges, *state.players]


def lobby_page(state: LobbyState, own_name: str, is_guest: bool, chosen: int, width: int) -> Page:
    rows = lobby_rows(state)
    lines = [Line(_cells(row, own_name, width), index) for index, row in enumerate(rows)]
    tables, others = lines[2 : 2 + len(state.challenges)], lines[2 + len(state.challenges) :]
    gap = [BLANK] if width >= _ROOMY else []
    body = [
        *lines[:2],
        *gap,
        *_section(_("Tables"), tables, _("None is open")),
        *gap,
        *_section(_("Players"), others, _("Nobody else is on")),
    ]
    note = _note(rows[chosen], own_name, is_guest)
    foot = [RULE, *paragraph(note, width, 2 if width >= _ROOMY else 3, Weight.DIM)]
    place = body.index(lines[chosen])
    return Page(body, (), foot, range(place, place + 1), fills=True)


def _section(title: str, lines: Sequence[Line], if_empty: str) -> list[Line]:
    heading = Line([Cell((Strong(title), " "))], ruled=True)
    return [heading, *(lines or [Line([Cell((if_empty,), weight=Weight.DIM)])])]


def _cells(row: Row, own_name: str, width: int) -> list[Cell]:
    if isinstance(row, str):
        return [Cell((_(row),))]
    if isinstance(row, OnlinePlayer):
        return [
            Cell((printable(row.name),)),
            Cell((_("in a match") * row.is_playing,), 12, "right", Weight.DIM),
        ]
    is_own, roomy = row.host == own_name, width >= _ROOMY
    rules = preset_name(row.rules.preset) + "*" * bool(house_rules(row.rules))
    if row.code:
        terms = say(_("code {code}") if roomy else "{code}", code=Strong(row.code))
    elif is_own:
        terms = say(_("for {name}"), name=row.invited) if row.invited else (_("for anyone"),)
    elif row.invited:
        terms = (Strong(_("offers a rematch") if row.is_rematch else _("invites you")),)
    else:
        terms = ()
    name = Cell((_("Your table") if is_own else printable(row.host),))
    if not roomy:
        return [name, Cell(terms or (rules,), 18, "right")]
    return [name, Cell((rules,), 18), Cell(terms, 20, "right")]


def _note(row: Row, own_name: str, is_guest: bool) -> Phrase:
    if isinstance(row, OnlinePlayer):
        return say(_("Invite {name} to a match."), name=row.name)
    if isinstance(row, str):
        opening = _("Choose the rules, and wait for anyone or for a friend.")
        return (opening if row == OPEN else _("Sit at the table of a friend who gave you its code."),)
    if row.host != own_name:
        changed = house_rules(row.rules)
        return (rules_label(row.rules) if changed else preset_summary(row.rules.preset),)
    if row.code and is_guest:
        return say(
            _("Give your friend the code {code}. The table waits while you are on."), code=Strong(row.code)
        )
    if row.code:
        note = _("Give your friend the code {code}. The table waits {days} days, even if you leave.")
        return say(note, code=Strong(row.code), days=CHALLENGE_EXPIRES_DAYS)
    return (_("Waiting for an opponent. You can play the computer meanwhile."),)
