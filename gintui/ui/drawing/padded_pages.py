"""Pads the lines of a page that can be tapped, so that a thumb can hit them."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from gintui.ui.drawing.pages import Cell, LazyLines, Line, Page, Weight
from gintui.ui.drawing.sizes import THUMB_ROWS


def padded(page: Page) -> Page:
    body: Sequence[Line]
    if isinstance(lazy := page.body, LazyLines):
        # Too many to read, and each is a row of a list.
        body = LazyLines(THUMB_ROWS * len(lazy), lambda at: _row([lazy[at // THUMB_ROWS]])[at % THUMB_ROWS])
        chosen = range(THUMB_ROWS * page.chosen.start, THUMB_ROWS * page.chosen.stop)
    else:
        body = _lines(page.body)
        start, stop = (len(_lines(page.body[:at])) for at in (page.chosen.start, page.chosen.stop))
        chosen = range(start, stop)
    return replace(page, body=body, head=_lines(page.head), foot=_lines(page.foot), chosen=chosen)


def _lines(lines: Sequence[Line]) -> list[Line]:
    """Neighbours with one target are one row."""
    spaced: list[Line] = []
    for target, together in groupby(lines, key=lambda line: line.target):
        if target is not None:
            spaced += _row(list(together))
            continue
        for line in together:
            spaced += _row([line]) if any(cell.target is not None for cell in line.cells) else [line]
    return spaced


def _row(lines: list[Line]) -> list[Line]:
    last = len(lines) - 1
    reaching = (replace(line, reach=(int(at == 0), int(at == last))) for at, line in enumerate(lines))
    # The rules between columns run on through the padding.
    rules = [each if each.weight is Weight.RULE else Cell((), each.width) for each in lines[0].cells]
    return [Line(rules, half_block="▄"), *reaching, Line(rules, half_block="▀")]
