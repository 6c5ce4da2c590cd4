"""When to ring for a player who has probably turned to something else."""

from time import monotonic

from gintui.play.seat import Update

LONG_WAIT_SECONDS = 10.0


class Wait:
    """The wait for another person's move."""

    def __init__(self) -> None:
        self._since: float | None = None

    def ends_late(self, update: Update) -> bool:
        if update.online_id and update.view.turn == update.view.opponent:
            self._since = self._since or monotonic()
            return False
        since, self._since = self._since, None
        return since is not None and monotonic() - since >= LONG_WAIT_SECONDS
