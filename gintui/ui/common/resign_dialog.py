"""The question before resigning."""

from collections.abc import Callable

from gintui.engine.scoring import Pair
from gintui.text.i18n import _
from gintui.text.phrases import Strong, say
from gintui.ui.common.names import short_names
from gintui.ui.toolkit.dialogs import ask_choice
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.screen import BaseScreen, MaybeAwaitable


def ask_to_resign(
    opener: BaseScreen, names: Pair[str], seat: int, resign: Callable[[int], MaybeAwaitable]
) -> None:
    entries = [Entry(_("No, play on"), None), Entry(_("Yes, resign"), seat)]
    note = say(_("{winner} wins. This cannot be undone."), winner=Strong(short_names(names)[1 - seat]))
    ask_choice(opener, _("Resign?"), entries, resign, note)
