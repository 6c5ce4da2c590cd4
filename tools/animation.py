"""Films the real program for the README: python -m tools.animation"""

import os
import tempfile
from html import escape
from io import BytesIO

from gintui import save
from tests.support.matches import ROOT
from tests.support.positions import POSITIONS
from tests.support.terminal import Terminal

RIGHT, LEFT = "\x1b[C", "\x1b[D"
# The key, the words that it brings, and the seconds for which they stay.
SCRIPT = [
    ("", "Your turn", 2.2),
    ("d", "You drew", 1.4),
    (RIGHT, "17 → 14", 0.3),
    (RIGHT, "17 → 13", 0.3),
    (RIGHT, "17 → 7", 1.2),
    ("i", "Best:", 3),
    ("k", "face down", 1.2),
    ("\r", "for the next deal", 3.2),
    ("c", "your errors", 0),
    (LEFT, "deal 2 of", 0),
    (LEFT, "Played", 4.5),
    ("\r", "You: ", 3.5),
]

WIDTH, HEIGHT = 12, 24
# Terminals draw these to the very edges of the cell, which a font does not: left, top, width, height.
BLOCKS = {
    **{block: (0, 1 - eighths / 8, 1, eighths / 8) for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)},
    "━": (0, 0.42, 1, 0.17),
    "▀": (0, 0, 1, 0.5),
    "▐": (0.5, 0, 0.5, 1),
    "▌": (0, 0, 0.5, 1),
    "▗": (0.5, 0.5, 0.5, 0.5),
    "▖": (0, 0.5, 0.5, 0.5),
    "▝": (0.5, 0, 0.5, 0.5),
    "▘": (0, 0, 0.5, 0.5),
}


def rectangle(x, y, width, height, colour):
    place = f'x="{x * WIDTH}" y="{y * HEIGHT}" width="{width * WIDTH}" height="{height * HEIGHT}"'
    return f'<rect {place} fill="#{colour}" shape-rendering="crispEdges"/>'


def as_svg(screen):
    grounds, marks = [], []
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            grounds.append(rectangle(x, y, 1, 1, cell.bg))
            if cell.data in BLOCKS:
                left, top, width, height = BLOCKS[cell.data]
                marks.append(rectangle(x + left, y + top, width, height, cell.fg))
            elif cell.data.strip():
                look = f'fill="#{cell.fg}" font-weight="{"bold" if cell.bold else "normal"}"'
                marks.append(
                    f'<text x="{x * WIDTH}" y="{(y + 0.78) * HEIGHT}" {look}>{escape(cell.data)}</text>'
                )
    size = f'width="{screen.columns * WIDTH}" height="{screen.lines * HEIGHT}"'
    font = 'font-family="DejaVu Sans Mono" font-size="20"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>{"".join(grounds + marks)}</svg>'


def film():
    """Each frame as SVG, with its seconds."""
    with tempfile.TemporaryDirectory() as home:
        save(POSITIONS["draw"], f"{home}/match.json")
        environment = os.environ | {"GINTUI_HOME": home, "TERM": "xterm-256color"}
        with Terminal("resume", f"{home}/match.json", "--lang", "en", env=environment) as terminal:
            for key, words, seconds in SCRIPT:
                terminal.send(key)
                terminal.wait_for(words)
                terminal.wait_until(lambda: "reviewing…" not in terminal.text)
                if seconds:
                    yield as_svg(terminal.screen), seconds


def main():
    # Only the dev extra has these.
    from PIL import Image
    from resvg_py import svg_to_bytes

    frames, seconds = zip(*film(), strict=True)
    first, *rest = (Image.open(BytesIO(bytes(svg_to_bytes(svg_string=svg)))).convert("RGB") for svg in frames)
    durations = [round(1000 * each) for each in seconds]
    first.save(ROOT / "docs" / "play.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
