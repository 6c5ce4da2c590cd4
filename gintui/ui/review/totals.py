"""The head of a review: both players' loss, luck and faults in the whole match."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from gintui.engine.scoring import SEATS, Pair
from gintui.review import messages
from gintui.review.results import Totals
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui.common.names import short_names
from gintui.ui.drawing.pages import Cell, Line, Weight
from gintui.ui.input.controls import Action
from gintui.ui.review.blocks import Figures, Tile, Tiles

_TILES_FROM_WIDTH, _TILES_FROM_HEIGHT, _AIRY_FROM_HEIGHT = 80, 18, 26
_GRADES_FROM_WIDTH = 64


def match_figures(
    names: Pair[str], totals: Pair[Totals], seat: int, width: int, height: int
) -> Tiles | Figures:
    if width < _TILES_FROM_WIDTH or height < _TILES_FROM_HEIGHT:
        return _table(names, totals, seat, width)
    return _tiles(names, totals, seat, rows=5 if height >= _AIRY_FROM_HEIGHT else 4)


def _tiles(names: Pair[str], totals: Pair[Totals], seat: int, rows: int) -> Tiles:
    """The chosen player's figures large, and the other's beside them."""
    own, other, short = totals[seat], totals[1 - seat], short_names(names, 8)
    # Each title is one message of two lines, so that a translation can order its own words.
    titles = (title.split("\n") for title in (_("points given\naway a deal"), _("points of\nluck a deal")))
    large = (
        Tile(((first,), (second,), (f"{short[1 - seat]} {theirs}",)), figure)
        for (first, second), figure, theirs in zip(titles, _a_deal(own), _a_deal(other), strict=True)
    )
    labels = {grade: f"{messages.MARKS[grade]:2} {messages.counted_name(grade)}" for grade in messages.FAULTS}
    wide = max(cell_len(f"{label} {own.grades[grade]}") for grade, label in labels.items())
    slight, middling, grave = (
        (set_cell_size(label, wide - len(count)), Strong(count), f" : {other.grades[grade]}")
        for grade, label in labels.items()
        for count in [str(own.grades[grade])]
    )
    return Tiles(
        (*large, Tile((slight, middling, grave))),
        rows,
        f"{short[seat]} : {short[1 - seat]}",
        Action("viewpoint"),
    )


def _table(names: Pair[str], totals: Pair[Totals], seat: int, width: int) -> Figures:
    """The faults are counted by grade only where there is room to name the grades."""
    by_grade = width >= _GRADES_FROM_WIDTH
    faults = map(messages.counted_name, messages.FAULTS) if by_grade else [_("Faults")]
    titles = (_("Loss/deal"), _("Luck/deal"), *faults)
    widths = [cell_len(title) + 1 + (width >= _TILES_FROM_WIDTH) for title in titles]

    def line(name: str, values: Sequence[object], weight: Weight, target: object = None) -> Line:
        cells = (Cell((str(text),), wide, "right", weight) for text, wide in zip(values, widths, strict=True))
        return Line([Cell((name,), weight=weight), *cells], target)

    def player(each: int) -> Line:
        counts = [totals[each].grades[grade] for grade in messages.FAULTS]
        return line(
            short_names(names, width - sum(widths) - 4)[each],
            (*_a_deal(totals[each]), *(counts if by_grade else [sum(counts)])),
            Weight.BOLD if each == seat else Weight.DIM,
            Action("look_as", each),
        )

    return Figures([line("", titles, Weight.DIM), *map(player, SEATS)])


def _a_deal(totals: Totals) -> Pair[str]:
    """The loss and the luck, each to two digits."""
    loss, luck = totals.per_deal(totals.loss), totals.per_deal(totals.luck)
    return messages.to_digits(loss, 2).removeprefix("+"), messages.to_digits(luck, 2)
