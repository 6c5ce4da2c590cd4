"""Makes the README's picture from the real program: python -m tests.snapshots.readme_picture"""

import os
import tempfile
from html import escape

from gintui import save
from tests.snapshots.pictures import render
from tests.support.matches import ROOT
from tests.support.positions import POSITIONS
from tests.support.terminal import Terminal

WIDTH, HEIGHT = 15, 30
# Terminals draw these to the very edges of the cell, which a font does not: left, top, width, height.
BLOCKS = {
    "▄": (0, 0.5, 1, 0.5),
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
    font = 'font-family="DejaVu Sans Mono" font-size="25"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>{"".join(grounds + marks)}</svg>'


def main():
    with tempfile.TemporaryDirectory() as home:
        save(POSITIONS["discard"], f"{home}/match.json")
        environment = os.environ | {"GINTUI_HOME": home, "TERM": "xterm-256color"}
        with Terminal("resume", f"{home}/match.json", env=environment) as terminal:
            terminal.wait_for("Deadwood")
            terminal.send("-")
            terminal.wait_for("17 → 7")
            (ROOT / "docs" / "table.png").write_bytes(render(as_svg(terminal.screen)))


if __name__ == "__main__":
    main()
