"""Large numerals, and a progress bar."""

from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import CellStyle

ROWS = 3

_SIGNS = "0123456789+−."
_NUMERALS = (
    "█▀█|▀█ |▀▀█|▀▀█|█ █|█▀▀|█▀▀|▀▀█|█▀█|█▀█| ▄ |   | ",
    "█ █| █ |█▀▀| ▀█|▀▀█|▀▀█|█▀█|  █|█▀█|▀▀█|▀█▀|▀▀▀| ",
    "▀▀▀|▀▀▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀|   |   |▀",
)


def _large(number: str, canvas: Canvas) -> list[str]:
    """The rows of a number. ASCII has no blocks to build it from, so there it stays as it is."""
    if canvas.look.ascii_only:
        return [" " * len(number), number, " " * len(number)]
    return [" ".join(row.split("|")[_SIGNS.index(sign)] for sign in number) for row in _NUMERALS]


def width_of(number: str, canvas: Canvas) -> int:
    return len(_large(number, canvas)[0])


def draw_large(canvas: Canvas, x: int, y: int, number: str, style: CellStyle) -> None:
    for row, line in enumerate(_large(number, canvas), y):
        canvas.put(x, row, line, style)


def bar(score: int, target: int, width: int) -> tuple[str, str]:
    """The filled and the empty part. Any score shows, and only the target fills it."""
    gone = width if score >= target else min(max(round(width * score / target), score > 0), width - 1)
    return "━" * gone, "─" * (width - gone)
