"""The entries of the small menus. Each names an action of the screen that opens the menu."""

from gintui.engine.match import Match
from gintui.engine.scoring import SEATS, Pair
from gintui.play.seat import Update
from gintui.storage.summaries import Summary
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.cards.parts import short_names
from gintui.ui.common.hints import has_hints
from gintui.ui.toolkit.menu import Entry

Question = tuple[str, list[Entry], Phrase]
"""A title, the entries, and a note under them."""


def table_menu(update: Update, hand_in_play: bool, is_saved: bool) -> Question:
    view = update.view
    entries = [
        Entry(_("Back to the table"), ""),
        *([Entry(_("Claim the match"), f"resign({view.opponent})")] if update.claimable else []),
        *(
            [Entry(_("Arrange melds"), "melds"), Entry(_("Change the order"), "order")]
            if hand_in_play
            else []
        ),
        *([Entry(_("Hint"), "hint")] if view.decision and has_hints(update) else []),
        Entry(_("Score sheet"), "score"),
        Entry(_("Help"), "help"),
        *([Entry(_("Resign the match"), "ask_to_resign")] if view.sheet.winner is None else []),
        Entry(_("Home"), "home"),
        Entry(_("Quit"), "app.quit"),
    ]
    return _("Menu"), entries, (_("Every move is saved. Leave any time."),) if is_saved else ()


def resign_question(names: Pair[str], seat: int) -> Question:
    entries = [Entry(_("No, play on"), ""), Entry(_("Yes, resign"), f"resign({seat})")]
    winner = Strong(short_names(names)[1 - seat])
    return _("Resign?"), entries, say(_("{winner} wins. This cannot be undone."), winner=winner)


def match_menu(match: Summary, title: str) -> Question:
    names, people = short_names(match.names), [seat for seat in SEATS if match.levels[seat] is None]
    people = people if match.online_seat is None else [match.online_seat]
    entries = [Entry(_("Resume") if match.resumable else _("Open"), "resume")] if people else []
    if match.finished_deals:
        entries += [Entry(_("Replay"), "replay"), Entry(_("Export"), "export")]
        entries.append(Entry(_("Review"), "review_subject"))
    entries.append(Entry(_("Rename"), "rename"))
    for seat in people if match.winner is None else ():
        label = _("{name} resigns").format(name=names[seat]) if people[1:] else _("Resign the match")
        entries.append(Entry(label, f"ask_to_resign({seat})"))
    return title, [*entries, Entry(_("Delete"), "throw_away")], ()


def damaged_menu(cause: Phrase, beginning: Match | None) -> Question:
    entries = [Entry(_("Leave it"), "")]
    if beginning:
        extent = say(
            _("deal {deal}, move {move}"), deal=len(beginning.deals), move=len(beginning.deals[-1].moves)
        )
        entries.insert(0, Entry(_("Copy up to"), "rescue", extent))
    note = (
        _("{cause}. The file stays as it is.") if beginning else _("{cause}. Nothing of it can be rescued.")
    )
    return _("Damaged save"), entries, say(note, cause=cause)


def seat_question(names: Pair[str], first: int) -> Question:
    label = _("Take {name}'s cards")
    entries = [
        Entry(label.format(name=short_names(names)[seat]), f"sit({seat})") for seat in (first, 1 - first)
    ]
    note = _("You play on against the computer, as practice. The original stays as it is.")
    return _("Play from here"), entries, (note,)
