"""What the terminal can show."""

from typing import Any

from textual.app import App

from gintui.storage.settings import Settings
from gintui.ui.look import Look

_COLOURS = {"truecolor": 256, "256": 256, "standard": 16, "windows": 16}


def look_for(app: App[Any], settings: Settings, ascii_only: bool) -> Look:
    colours = 0 if app.no_color else _COLOURS.get(app.console.color_system or "", 0)
    return Look(colours, ascii_only or settings.ascii, settings)
