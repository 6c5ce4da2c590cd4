"""Whose daily deals a player gets."""

from datetime import date

from gintui.play.lobby import Lobby
from gintui.study import daily
from gintui.ui.toolkit.app_base import BaseApp


def club_of(app: BaseApp) -> Lobby | None:
    """A member gets the club's own deals. A guest does not, or a member could look at them first as one."""
    return None if app.is_guest else app.lobby


def today(app: BaseApp) -> date:
    return club.today if (club := club_of(app)) else daily.today()
