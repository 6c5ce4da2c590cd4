"""The message for errors in the settings file."""

from collections.abc import Sequence

from gintui.engine.errors import GinError
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say


def settings_mistakes(mistakes: Sequence[GinError]) -> Phrase:
    """The first error, and how many there are. Empty if there is none."""
    if not mistakes:
        return ()
    template = (
        _("settings.toml, first of {count} mistakes: {cause}")
        if mistakes[1:]
        else _("settings.toml: {cause}")
    )
    return say(template, count=len(mistakes), cause=mistakes[0])
