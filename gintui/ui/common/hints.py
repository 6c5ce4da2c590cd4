"""The hint for the decision at the table. Light to import: the coach is loaded by the first hint."""

from typing import TYPE_CHECKING

from gintui.engine.cards import Card
from gintui.engine.errors import N_, GinError
from gintui.play.seat import HUMAN, NO_HINTS, AskForHint, Seat, Update
from gintui.ui.drawing.blocks import Words

if TYPE_CHECKING:
    from gintui.review.verdicts import Advice


def has_hints(update: Update) -> bool:
    return update.opponent != HUMAN and not update.advice


def ask_for_hint(seat: Seat, update: Update) -> None:
    """It is shown only once an update says that it is on the record."""
    if not has_hints(update):
        raise GinError(N_("The tutor's advice is the hint") if update.advice else NO_HINTS)
    seat.send(AskForHint(update.revision))


class Hint:
    def __init__(self, advice: "Advice", opponent: str) -> None:
        from gintui.ui.cards import advice as coach

        self.card: Card | None = advice.best.card
        self.captions = coach.cost_captions(advice)
        self._bands = coach.hint_bands(advice, opponent)

    @classmethod
    async def of(cls, update: Update) -> "Hint":
        from gintui.review import coach

        return cls(await coach.hint(update.view), update.names[update.view.opponent])

    def band(self, brief: bool) -> Words:
        return self._bands[brief]
