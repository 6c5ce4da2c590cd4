"""Renders snapshots to PNG, to be looked at: python -m tools.pictures FOLDER [SNAPSHOT...]"""

import re
import sys
from html import unescape
from itertools import accumulate
from pathlib import Path

import resvg_py
from rich.cells import cell_len

_TEXT = re.compile(r'x="([\d.]+)"( y="[\d.]+") textLength="[\d.]+"([^>]*)>([^<]*)</text>')
_CELL_WIDTH = 12.2


def _by_cell(text):
    """Rich sizes a stretch of text by its characters, which would squeeze the wide ones."""
    columns = accumulate(map(cell_len, unescape(text[4])[:-1]), initial=0)
    places = " ".join(f"{float(text[1]) + column * _CELL_WIDTH:.1f}" for column in columns)
    return f'x="{places}"{text[2]}{text[3]}>{text[4]}</text>'


def render(svg):
    drawable = _TEXT.sub(_by_cell, svg).replace("Fira Code", "DejaVu Sans Mono")
    return bytes(resvg_py.svg_to_bytes(svg_string=drawable))


def main(folder, *snapshots):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for snapshot in (
        map(Path, snapshots) if snapshots else (Path(__file__).parents[1] / "tests").rglob("*.svg")
    ):
        (Path(folder) / f"{snapshot.stem}.png").write_bytes(render(snapshot.read_text(encoding="utf-8")))


if __name__ == "__main__":
    main(*sys.argv[1:])
