"""The gettext functions that every message goes through."""

import gettext
from pathlib import Path

from gintui.engine.errors import N_

__all__ = ["N_", "_", "ngettext"]

# With no catalogue for the user's language, the English in the source is used.
_catalogue = gettext.translation("gintui", Path(__file__).parent / "locale", fallback=True)
_ = _catalogue.gettext
ngettext = _catalogue.ngettext
