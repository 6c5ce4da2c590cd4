"""Renders snapshots to PNG, to be looked at: python -m tests.snapshots.pictures FOLDER [SNAPSHOT...]"""

import sys
from pathlib import Path

import resvg_py


def render(svg):
    return bytes(
        resvg_py.svg_to_bytes(svg_string=svg.replace("Fira Code", "DejaVu Sans Mono, Noto Sans Mono CJK JP"))
    )


def main(folder, *snapshots):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for snapshot in map(Path, snapshots) if snapshots else Path(__file__).parent.rglob("*.svg"):
        (Path(folder) / f"{snapshot.stem}.png").write_bytes(render(snapshot.read_text(encoding="utf-8")))


if __name__ == "__main__":
    main(*sys.argv[1:])
