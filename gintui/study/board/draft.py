"""A position being entered card by card."""

from enum import Enum
from typing import NamedTuple

from gintui.engine.cards import HAND_SIZE, Card, Cards, by_rank, without
from gintui.engine.errors import N_, GinError
from gintui.engine.position import FULL_STOCK, sheet_with_scores
from gintui.engine.rules import DEAD_STOCK, PRESETS, Rules, first_card_sets_terms, house_rules
from gintui.engine.scoring import by_seat
from gintui.engine.sheet import Sheet
from gintui.study.positions import Described


class Part(Enum):
    """The parts that hold cards are named as in `Described`."""

    HAND = "hand"
    UPCARD = "upcard"
    TOOK = "took"
    TAKEN = "taken"
    THEIRS = "theirs"
    MINE = "mine"
    FIRST = "first"
    STOCK = "stock"
    MY_SCORE = "my_score"
    THEIR_SCORE = "their_score"
    RULES = "rules"

    @property
    def holds_cards(self) -> bool:
        return self in _LISTS or self in _SINGLES


_LISTS = (Part.HAND, Part.TAKEN, Part.THEIRS, Part.MINE)
_SINGLES = (Part.UPCARD, Part.TOOK, Part.FIRST)
_SEATS = {Part.MY_SCORE: 0, Part.THEIR_SCORE: 1}


class Draft(NamedTuple):
    position: Described = Described(Sheet.blank(Rules()), ())

    @property
    def parts(self) -> list[Part]:
        """Those that mean something for this hand and these rules."""
        rules, is_full = self.position.sheet.rules, len(self.position.hand) > HAND_SIZE
        unused = {Part.UPCARD if is_full else Part.TOOK}
        unused |= set() if first_card_sets_terms(rules) or self.position.first else {Part.FIRST}
        return [part for part in Part if part not in unused]

    def cards(self, part: Part) -> Cards:
        value = getattr(self.position, part.value)
        return value if part in _LISTS else (value,) if value else ()

    def number(self, part: Part) -> int | None:
        sheet = self.position.sheet
        return (
            self.position.stock
            if part is Part.STOCK
            else sheet.games[sheet.current_game].scores[_SEATS[part]]
        )

    def toggled(self, part: Part, card: Card) -> "Draft":
        """A card that is added leaves any other part, as far as it cannot be in both."""
        if card in self.cards(part):
            return self._without(card, *([part, Part.TOOK] if part is Part.HAND else [part]))
        if part is Part.TOOK and card not in self.position.hand:
            raise GinError(N_("{card} is not in the hand"), card=card)
        most = {Part.HAND: HAND_SIZE + 1, Part.TAKEN: HAND_SIZE}.get(part)
        if len(self.cards(part)) == most:
            raise GinError(N_("That is {count} cards already: pick one of them to remove it"), count=most)
        draft = (
            self if part in (Part.TOOK, Part.FIRST) else self._without(card, *_LISTS, Part.UPCARD, Part.TOOK)
        )
        draft = draft._with(part, (*draft.cards(part), card))
        return draft._with(Part.UPCARD, ()) if len(draft.position.hand) > HAND_SIZE else draft

    def with_number(self, part: Part, number: int | None) -> "Draft":
        """A stock of None is left to be guessed."""
        if part is Part.STOCK:
            return Draft(self.position._replace(stock=number))
        sheet, seat = self.position.sheet, _SEATS[part]
        if (number or 0) >= sheet.rules.target:
            raise GinError(N_("A score must be under the target, {target}"), target=sheet.rules.target)
        scores = [game.scores for game in sheet.games]
        scores[sheet.current_game] = by_seat(seat, number or 0, scores[sheet.current_game][1 - seat])
        return Draft(self.position._replace(sheet=sheet_with_scores(sheet.rules, *scores)))

    def stepped(self, part: Part, step: int) -> "Draft":
        """With the next number or preset."""
        sheet = self.position.sheet
        if part is Part.STOCK:
            stocks = [*range(DEAD_STOCK, FULL_STOCK + 1), None]
            index = stocks.index(self.position.stock) if self.position.stock in stocks else -1
            return self.with_number(part, stocks[(index + step) % len(stocks)])
        if part in _SEATS:
            return self.with_number(part, ((self.number(part) or 0) + step) % sheet.rules.target)
        presets = list(PRESETS)
        rules = Rules(
            presets[(presets.index(sheet.rules.preset) + step) % len(presets)], **house_rules(sheet.rules)
        )
        first, second = (min(score, rules.target - 1) for score in sheet.games[sheet.current_game].scores)
        scores = [(first, second), *[(0, 0)] * (len(Sheet.blank(rules).games) - 1)]
        return Draft(self.position._replace(sheet=sheet_with_scores(rules, *scores)))

    def _without(self, card: Card, *parts: Part) -> "Draft":
        draft = self
        for part in parts:
            draft = draft._with(part, without(draft.cards(part), card))
        return draft if len(draft.position.hand) > HAND_SIZE else draft._with(Part.TOOK, ())

    def _with(self, part: Part, cards: Cards) -> "Draft":
        value: object = by_rank(cards) if part in (Part.HAND, Part.TAKEN) else cards
        value = value if part in _LISTS else cards[-1] if cards else None
        return Draft(self.position._replace(**{part.value: value}))  # type: ignore[arg-type]
