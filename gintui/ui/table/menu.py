"""The table's menu."""

from collections.abc import Callable
from functools import partial

from gintui.play.seat import Update
from gintui.text.i18n import _
from gintui.ui.common.hints import has_hints
from gintui.ui.common.resign_dialog import ask_to_resign
from gintui.ui.input.controls import Action
from gintui.ui.toolkit.dialogs import show_menu
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.menu_screen import Command
from gintui.ui.toolkit.screen import BaseScreen


def show_table_menu(
    table: BaseScreen, update: Update, can_choose: bool, resign: Callable[[int], None]
) -> None:
    view, app = update.view, table.app

    def action(name: str) -> Command:
        return partial(table.perform, Action(name))

    confirm_resigning = partial(ask_to_resign, table, update.names, view.seat, resign)
    entries: list[tuple[object, str, Command]] = [
        (True, _("Back to the table"), None),
        (update.claimable, _("Claim the match"), partial(resign, view.opponent)),
        (update.online_id, _("Talk"), action("talk")),
        (can_choose, _("Arrange melds"), action("melds")),
        (can_choose, _("Change the order"), action("order")),
        (view.decision and has_hints(update), _("Hint"), action("hint")),
        (update.practice, _("Take a move back"), action("undo_move")),
        (True, _("Score sheet"), action("score")),
        (True, _("Help"), action("help")),
        (not (view.sheet.is_over or update.daily), _("Resign the match"), confirm_resigning),
        (True, _("Home"), app.go_home),
        (True, _("Quit"), action("quit")),
    ]
    note = _("Every move is saved. Leave any time.") * (not (app.unsaved or update.advice or app.is_guest))
    if update.table and update.table.terms.is_live and not view.sheet.is_over:
        note = _("Your clock runs even if you leave.")
    show_menu(
        table,
        _("Menu"),
        [Entry(label, command) for shown, label, command in entries if shown],
        (note,) if note else (),
    )
