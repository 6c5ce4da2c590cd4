"""Lays out the board: the grid, the line, the table of moves and the hand."""

from collections.abc import Callable

from msgspec.structs import replace
from textual.geometry import Region

from gintui.engine.cards import Card
from gintui.engine.scoring import Pair
from gintui.engine.solver import best_melds
from gintui.study.board.variations import Node
from gintui.text.i18n import _
from gintui.ui.board.line_bar import LineBar
from gintui.ui.cards.grid import LEGEND_BESIDE_FROM, CardGrid, known_in
from gintui.ui.cards.groups import open_hand
from gintui.ui.drawing.blocks import Space, lay_out
from gintui.ui.drawing.pages import Page
from gintui.ui.drawing.panes import Placed
from gintui.ui.drawing.sizes import Shape
from gintui.ui.showdown.scene import showdown_scene
from gintui.ui.toolkit.page_view import PageView

_WIDEST_TABLE = 96
_MOST_TABLE_ROWS = 20
_STACKED_HAND_ROWS = 12


def board_panes(
    node: Node,
    names: Pair[str],
    chosen: Card | None,
    table: Callable[[int, int], Page],
    table_view: PageView,
    area: Region,
    shape: Shape,
) -> list[Placed]:
    """`table` takes a width, and the rows for the reason."""
    if not node.view.decision:
        note = (_("With one possible set of hidden cards."),) if node.is_guessed else ()
        return lay_out((LineBar.of(node), *showdown_scene(node.view, names, False, note)), area, shape)
    is_tall, advice = area.height >= 30, node.evaluation and node.evaluation.advice
    grid = CardGrid(known_in(advice.view), advice.holds) if advice else CardGrid({})
    upper_scene = (Space(), LineBar.of(node), Space(), replace(grid, may_add_rows=is_tall), Space())
    is_phone = shape is Shape.TALL_PHONE
    upper, rest = area.split_horizontal(6 if not is_tall else 9 if is_phone else 12)
    hand_rows = 0 if area.height < 20 else 2 if area.width < 58 else min(max(area.height // 4, 5), 12)
    if is_phone:
        hand_rows = max(rest.height - _MOST_TABLE_ROWS, _STACKED_HAND_ROWS) if area.height >= 34 else 6
    middle, lower = rest.split_horizontal(min(rest.height - hand_rows, _MOST_TABLE_ROWS))
    width = min(area.width - (6 if area.width >= LEGEND_BESIDE_FROM else 2), _WIDEST_TABLE)
    page = table(
        width, 2 + (area.width < LEGEND_BESIDE_FROM or middle.height > 14) + (is_tall and width < 60)
    )
    hand = replace(
        open_hand(best_melds(node.view.hand)), chosen=chosen, playable=node.view.hand, lifts=is_tall
    )
    return [
        *lay_out(upper_scene, upper),
        table_view.as_paper(page, middle, width, has_edges=middle.height >= 11),
        *(lay_out((Space(), hand, Space()), lower, shape) if hand_rows else ()),
    ]
