"""Sends a few changed cells straight to the terminal.

Textual would wait for its next frame, cut every line at each widget, and resend it from the widget's left
edge: twice the time for a key, and three times the bytes.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.geometry import Offset
from textual.screen import Screen
from textual.strip import Strip

Patch: TypeAlias = tuple[Offset, list[Segment]]


class _Patches(CompositorUpdate):
    def __init__(self, patches: Sequence[Patch]) -> None:
        self._patches = patches

    def render_segments(self, console: Console) -> str:
        colours, parts = COLOR_SYSTEMS.get(console.color_system or "", ColorSystem.TRUECOLOR), []
        for (x, y), segments in self._patches:
            parts.append(f"\x1b[{y + 1};{x + 1}H")
            parts += (
                Strip.render_style(style, text, colours) if style else text for text, style, _ in segments
            )
        return "".join(parts)


def can_patch(screen: Screen[Any]) -> bool:
    return screen.is_active and not screen.app._batch_count


def send_patches(screen: Screen[Any], patches: Sequence[Patch]) -> None:
    if patches:
        screen.app._display(screen, _Patches(patches))  # type: ignore[arg-type]
