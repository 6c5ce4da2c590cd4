"""The head of a review: both players' loss, luck and faults in the whole match."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from gintui.engine.scoring import Pair
from gintui.review import wording
from gintui.review.verdicts import Totals
from gintui.text.i18n import _
from gintui.text.phrases import Strong
from gintui.ui.draw.pages import Cell, Line, Weight
from gintui.ui.draw.report import Figures, Tile, Tiles
from gintui.ui.scenes.parts import short_names

_TILES_FROM_WIDTH, _TILES_FROM_HEIGHT, _AIRY_FROM_HEIGHT = 80, 18, 26


def match_figures(
    names: Pair[str], totals: Pair[Totals], seat: int, width: int, height: int
) -> Tiles | Figures:
    if width < _TILES_FROM_WIDTH or height < _TILES_FROM_HEIGHT:
        return _table(names, totals, seat, width)
    return _tiles(names, totals, seat, rows=5 if height >= _AIRY_FROM_HEIGHT else 4)


def _tiles(names: Pair[str], totals: Pair[Totals], seat: int, rows: int) -> Tiles:
    """The chosen player's figures large, and the other's beside them."""
    own, other, short = totals[seat], totals[1 - seat], short_names(names, 8)
    titles = ((_("points given"), _("away a deal")), (_("points of"), _("luck a deal")))
    large = (
        Tile(((first,), (second,), (f"{short[1 - seat]} {theirs}",)), figure)
        for (first, second), figure, theirs in zip(titles, _a_deal(own), _a_deal(other), strict=True)
    )
    labels = {grade: f"{wording.MARKS[grade]:2} {wording.counted_name(grade)}" for grade in wording.FAULTS}
    wide = max(cell_len(f"{label} {own.grades[grade]}") for grade, label in labels.items())
    slight, middling, grave = (
        (set_cell_size(label, wide - len(count)), Strong(count), f" : {other.grades[grade]}")
        for grade, label in labels.items()
        for count in [str(own.grades[grade])]
    )
    return Tiles(
        (*large, Tile((slight, middling, grave))), rows, f"{short[seat]} : {short[1 - seat]}", "viewpoint"
    )


def _table(names: Pair[str], totals: Pair[Totals], seat: int, width: int) -> Figures:
    def line(name: str, values: Sequence[object], weight: Weight, target: object = None) -> Line:
        widths = (6, 6, 4, 4, 4) if width < 60 else (9, 9, 5, 5, 5)
        cells = (Cell((str(text),), wide, "right", weight) for text, wide in zip(values, widths, strict=True))
        return Line([Cell((name,), weight=weight), *cells], target)

    titles = line(_("A deal"), (_("Loss"), _("Luck"), *map(wording.MARKS.get, wording.FAULTS)), Weight.DIM)
    players = (
        line(
            short_names(names, width - 26)[each],
            (*_a_deal(own), *(own.grades[grade] for grade in wording.FAULTS)),
            Weight.BOLD if each == seat else Weight.DIM,
            f"look_as({each})",
        )
        for each, own in enumerate(totals)
    )
    return Figures([titles, *players])


def _a_deal(totals: Totals) -> Pair[str]:
    """The loss and the luck, each to two digits."""
    loss, luck = totals.per_deal(totals.loss), totals.per_deal(totals.luck)
    return wording.to_digits(loss, 2).removeprefix("+"), wording.to_digits(luck, 2)
