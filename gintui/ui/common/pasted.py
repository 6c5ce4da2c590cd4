"""Opens a pasted position on the analysis board."""

from gintui.ui import navigation
from gintui.ui.toolkit.screen import BaseScreen


def open_pasted(screen: BaseScreen, key: str, text: str) -> bool:
    """For a screen's `typed`, in which a paste has no key."""
    if not key:
        screen.app.open(board_for(text))
    return not key


def board_for(line: str) -> navigation.Board:
    # Imported late, as home's first frame does not need it.
    from gintui.study.notation import parse_position

    return navigation.Board(parse_position(line))
