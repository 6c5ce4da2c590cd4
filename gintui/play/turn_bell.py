"""Decides when to ring the bell: when another person moves after a long wait."""

from time import monotonic

from gintui.play.seat import Update

LONG_WAIT_SECONDS = 10.0


class TurnBell:
    def __init__(self) -> None:
        self._since: float | None = None

    def should_ring(self, update: Update) -> bool:
        if update.online_id and update.view.turn == update.view.opponent:
            self._since = self._since or monotonic()
            return False
        since, self._since = self._since, None
        return since is not None and monotonic() - since >= LONG_WAIT_SECONDS
