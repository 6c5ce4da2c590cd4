"""The coach's table of a decision's moves, for a side panel."""

from gintui.engine.moves import Move
from gintui.review.grading import shown_points
from gintui.review.messages import move_name, short_move_name, signed
from gintui.review.results import Advice
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.pages import RULE, Cell, Line, Page, Weight

_POINTS_FROM_WIDTH = 24


def move_table(advice: Advice, chosen: Move | None, width: int) -> Page:
    def line(name: Cell, points: Cell, loss: Cell) -> Line:
        return Line([name, *[points] * (width >= _POINTS_FROM_WIDTH), loss])

    column = max(text_width(_("Points")), 7)
    head = line(
        Cell((_("Choice"),), weight=Weight.BOLD),
        Cell((_("Points"),), column, "right", Weight.DIM),
        Cell((_("Loss"),), 6, "right", Weight.DIM),
    )
    body = [
        line(
            Cell(move_name(option.move), shorter=short_move_name(option.move)),
            Cell((signed(shown_points(advice.options[0], option)),), column, "right"),
            Cell((Strong(signed(-option.cost) if index else _("best")),), 6, "right"),
        )
        for index, option in enumerate(advice.options)
    ]
    moves = [option.move for option in advice.options]
    index = moves.index(chosen) if chosen in moves else None
    return Page(body, [head, RULE], chosen=range(0) if index is None else range(index, index + 1))
