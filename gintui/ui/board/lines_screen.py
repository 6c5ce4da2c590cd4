"""The lines that have been tried on the board, each from where it leaves the others."""

from collections.abc import Awaitable, Callable, Sequence

from gintui.review.messages import signed
from gintui.study.board.variations import Node
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, Strong
from gintui.ui.board.line_bar import move_to
from gintui.ui.drawing.pages import Cell, Line, Page, Weight
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.toolkit.frame import Heading
from gintui.ui.toolkit.page_screen import RowsScreen


class LinesScreen(RowsScreen):
    CONTROLS = (*RowsScreen.CONTROLS, controls.VARIATIONS)

    def __init__(self, here: Node, go: Callable[[Node], Awaitable[None]]) -> None:
        self._ends, self._go = list(here.line_ends()), go
        super().__init__(len(self._ends), chosen=self._ends.index(here.path()[-1]))

    def heading(self) -> Heading:
        return [((Strong(_("Lines tried")),), (str(self.rows),))]

    def footer_keys(self) -> Sequence[Control]:
        return (controls.UP_DOWN, controls.CONFIRM, controls.BACK, controls.QUIT)

    def page(self, width: int) -> Page:
        return Page(
            list(map(_line, self._ends, range(self.rows))), chosen=range(self.chosen, self.chosen + 1)
        )

    async def action_confirm(self) -> None:
        end = self._ends[self.chosen]
        end.visit()
        await self._go((_own_part(end) or [end])[0])
        self.close()

    def action_variations(self) -> None:
        self.close()


def _own_part(end: Node) -> list[Node]:
    """Its nodes since it last left a line that is listed before it."""
    nodes = []
    while parent := end.parent:
        nodes.append(end)
        if end is not next(iter(parent.children.values())):
            break
        end = parent
    return nodes[::-1]


def _line(end: Node, index: int) -> Line:
    nodes, result = _own_part(end), end.view.result
    stock = _("stock {count}").format(
        count=(nodes[0].parent or end).view.stock_count if nodes else end.view.stock_count
    )
    moves: Phrase = tuple(part for node in nodes for part in (", ", *move_to(node)))[1:] or (
        _("No move yet"),
    )
    points = signed(result.points_for(end.view.seat), 0) if result else "…"
    label = _("as played") if end.was_played and nodes else stock
    return Line(
        [Cell((label,), 11, weight=Weight.DIM), Cell(moves), Cell((Strong(points),), 5, "right")], index
    )
