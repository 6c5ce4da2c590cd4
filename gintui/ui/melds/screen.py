"""The base of the three meld screens: moving cards between groups."""

from collections.abc import Sequence
from itertools import chain
from typing import ClassVar

from textual.geometry import Region

from gintui.engine.cards import Card, Cards
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.melds import Arrangement, Melds, place_layoffs
from gintui.play.seat import Update
from gintui.storage.hand_layout import Layout, Order
from gintui.text.phrases import Phrase
from gintui.ui.cards import grouping
from gintui.ui.cards.grouping import LOOSE, Area, Place
from gintui.ui.common.match_screen import MatchScreen
from gintui.ui.drawing.blocks import Block, Scene
from gintui.ui.drawing.sizes import Shape
from gintui.ui.input import controls
from gintui.ui.input.controls import Control
from gintui.ui.melds import scene as scenes


class MeldScreen(MatchScreen):
    """Opens on a finished arrangement, so that Enter alone is right. Esc keeps and plays nothing."""

    CONTROLS: ClassVar[tuple[Control, ...]] = (
        *(controls.CHOOSE, controls.PICK, controls.REGROUP, controls.PLACE, controls.TAKE_BACK),
        *(controls.BEST, controls.CONFIRM, controls.SCORE),
    )
    CONFIRM_LABEL: ClassVar[str]
    ROWS_FOR_NEW_GROUP = 16
    """With fewer rows its button is left out; a second click on a loose card still starts a group."""

    def __init__(self, update: Update, best: Arrangement, targets: Melds = ()) -> None:
        """`targets` are the melds that cards may be laid off on."""
        super().__init__(update)
        self.targets = targets
        self.best = self.draft = self.layout_of(best)
        self.chosen: Card | None = None
        self._clicked_on: Card | None = None

    def layout_of(self, shown: Arrangement) -> Layout:
        return Layout(Order.OWN, shown.melds, shown.loose, place_layoffs(self.targets, shown.laid_off))

    def above(self) -> tuple[Block, ...]:
        raise NotImplementedError

    def instruction(self) -> Phrase:
        raise NotImplementedError

    def change(self, draft: Layout) -> None:
        self.draft = draft
        self.app.guard.chose(by_name=True)

    @property
    def card(self) -> Card:
        """The card to move."""
        if self.chosen is None:
            raise GinError(N_("Choose a card first"))
        return self.chosen

    @property
    def _cards(self) -> Cards:
        return (*chain(*self.draft.laid_off), *grouping.in_row(self.draft))

    def footer_keys(self) -> Sequence[Control]:
        confirm = controls.CONFIRM.with_label(self.CONFIRM_LABEL)
        return (controls.CHOOSE, *self.ways_to_move(), controls.BEST, confirm, controls.HELP, controls.BACK)

    def ways_to_move(self) -> Sequence[Control]:
        return (controls.REGROUP, controls.PLACE)

    def deadwood(self, draft: Layout) -> int:
        return grouping.draft_deadwood(draft, self.update.view)

    def totals(self) -> Phrase:
        return scenes.totals_line(self.deadwood(self.draft), self.deadwood(self.best))

    def scene(self, area: Region) -> Scene:
        prompt, roomy = self.prompt(self.instruction()), area.height >= self.ROWS_FOR_NEW_GROUP
        if self.shape is not Shape.DESKTOP:
            # The rows are better spent on larger cards.
            roomy = self.shape is Shape.TALL_PHONE and not self.targets
        return scenes.melds_scene(
            self.above(), prompt, self.draft, self.chosen, self.totals(), roomy and not self.update.advice
        )

    async def clicked(self, target: object) -> None:
        if isinstance(target, Place):
            self.move_to(target)
        elif isinstance(target, Card):
            again, self.chosen, self._clicked_on = target == self._clicked_on == self.chosen, target, target
            if again:
                self.action_place()

    def dragged(self, source: object, target: object) -> None:
        if isinstance(source, Card) and isinstance(target, Card | Place):
            self.chosen = source
            self.move_to(target if isinstance(target, Place) else grouping.place_of(self.draft, target))

    def move_to(self, place: Place) -> None:
        if place.area is Area.LAID_OFF and place not in grouping.layoff_places(
            self.draft, self.card, self.targets
        ):
            raise IllegalMove(Refusal.DOES_NOT_EXTEND, card=self.card)
        self._clicked_on = None
        self.change(grouping.moved(self.draft, self.card, place))

    def action_choose(self, step: int) -> None:
        self.chosen = grouping.neighbour(self._cards, self.chosen, step)

    def action_pick(self, index: int) -> None:
        self.chosen = grouping.numbered(grouping.in_row(self.draft), index)

    def action_shift(self, step: int) -> None:
        self.change(grouping.regrouped(self.draft, self.card, step))

    def action_place(self) -> None:
        self.move_to(grouping.natural_place(self.draft, self.card, self.targets))

    def action_take_back(self) -> None:
        self.move_to(LOOSE)

    def action_best(self) -> None:
        self.change(self.best)
