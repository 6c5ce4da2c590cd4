"""One row with the seat's moves along the present line. A click on one goes to the position before it."""

from msgspec import Struct
from textual.geometry import Region

from gintui.engine.moves import Move, Verb
from gintui.review.messages import move_name, short_move_name
from gintui.study.board.variations import Node
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, plain
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.cells import text_width
from gintui.ui.drawing.look import CellStyle, Colour
from gintui.ui.drawing.sizes import CardSize
from gintui.ui.input.controls import Action


def move_to(node: Node) -> Phrase:
    """The seat's move that led here."""
    _seat, verb, card = node.events[0]
    move = Move(verb, card if verb in (Verb.DISCARD, Verb.KNOCK) else None)
    return short_move_name(move) if verb is Verb.KNOCK else move_name(move)


class LineBar(Struct, frozen=True):
    moves: tuple[tuple[str, bool], ...]
    """Each one's name, and whether it is off the line that was played."""
    here: int

    @classmethod
    def of(cls, node: Node) -> "LineBar":
        path = node.path()
        moves = [(plain(move_to(each)), not each.was_played) for each in path[1:]]
        last = _("end") if not path[-1].view.decision else "…" if moves else _("Your move")
        if not moves and (count := node.unknown_discards) > 1:
            last = _("Rough: {count} discards are unknown").format(count=count)
        return cls((*moves, (last, False)), path.index(node))

    def height(self, size: CardSize, width: int) -> int:
        return 1

    def draw(self, canvas: Canvas, y: int, size: CardSize) -> None:
        """Centred if it fits, and otherwise scrolled to keep the present move in view."""
        widths = [text_width(name) + 2 for name, _is_tried in self.moves]
        x = (canvas.width - sum(widths)) // 2
        if x < 0:
            x = min(max(canvas.width * 2 // 3 - sum(widths[: self.here]), canvas.width - sum(widths)), 0)
        for index, ((name, is_tried), width) in enumerate(zip(self.moves, widths, strict=True)):
            style = CellStyle(Colour.ACCENT if is_tried else Colour.DIM, canvas.ground)
            if index == self.here:
                style = CellStyle(Colour.BLACK_INK, Colour.HIGHLIGHT, True)
            if x >= 0 and x + width <= canvas.width:
                canvas.put(x, y, f" {name} ", style)
                canvas.mark(Region(x, y, width, 1), Action("go_to", index))
            x += width
