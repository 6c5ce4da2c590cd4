"""One decision as the networks see it."""

from copy import copy
from typing import NamedTuple, Self

import numpy as np

from gintui.bots.masks import NO_CARD, lowest
from gintui.bots.memory import dealt_hand
from gintui.bots.network import belief, features
from gintui.bots.network.context import CONTEXT_WIDTH, describe_context
from gintui.bots.network.seen import Seen, see_deal, see_discard, see_draw, see_pass, see_take
from gintui.bots.network.stakes import I_END, Stakes, big_gin_over_gin, points_to_go, stakes_of
from gintui.bots.network.weights import Matrix, shipped_network
from gintui.engine.cards import Card
from gintui.engine.decision import Decision, Phase
from gintui.engine.moves import Event, Move, Verb
from gintui.engine.solver import best_melds
from gintui.engine.view import View

# Ten cards kept, and the place of the card let go. With `NO_CARD`, the upcard is refused.
Option = tuple[int, int]

# Near the end of a match, the network can value a fine hand above anything that the deal could pay. Such an
# excess counts for little, and playing on stays short of the top, so that a knock that wins is not put off.
_WEIGHT_OF_EXCESS, _RISK_OF_PLAYING_ON = 0.05, 3.0


class Choice(NamedTuple):
    """A move without its melds, which are taken to be the best."""

    verb: Verb
    card: Card | None = None

    @classmethod
    def of(cls, move: Move) -> Self:
        return cls(move.verb, move.card)

    def as_move(self, decision: Decision) -> Move:
        if self.verb is Verb.BIG_GIN:
            return Move(self.verb, None, best_melds(decision.hand).melds)
        return decision.best_knock(self.card) if self.verb is Verb.KNOCK else Move(self.verb, self.card)


class Position:
    """Every value is a payoff of the stakes."""

    def __init__(self, seen: Seen, stakes: Stakes, drawn: Card | None = None) -> None:
        """`seen` is from before a card is picked up: as in training, the belief is formed once a turn."""
        self.seen, self.stakes = seen, stakes
        history = [0.0] * (4 * belief.SUIT_INPUTS)
        belief.describe_history(seen, stakes, history)
        (outputs,) = shipped_network().believe(np.array([history], np.float32)).tolist()
        if drawn:
            see_draw(seen, lowest(drawn))
        self.odds = [0.0] * belief.ODDS
        belief.weigh(seen, outputs, self.odds)
        self._rows: dict[Option, tuple[int, list[float]]] = {}

    @classmethod
    def of(cls, view: View) -> Self:
        """A take is valued by what follows it, so the discard after one is judged just as it was then."""
        seen = seen_at_the_deal(view)
        for event in view.events[:-1] if view.new_card else view.events:
            _see(seen, view.seat, event)
        stakes = stakes_of(view.rules, view.knock_limit, view.doubled, points_to_go(view.sheet, view.seat))
        return cls(
            seen, stakes, view.new_card if view.new_card and view.events[-1].verb is Verb.DRAW else None
        )

    def with_stakes(self, stakes: Stakes) -> Self:
        """The same belief, and the work done so far, with another worth for each ending."""
        other = copy(self)
        other.stakes = stakes
        return other

    def plausible_moves(self, decision: Decision) -> dict[Choice, float]:
        """The moves worth a thought. A gin is never put off."""
        if decision.phase is Phase.DISCARD:
            return self._plausible_put_downs(decision)
        values = {}
        if decision.upcard and decision.allows(Verb.TAKE):
            after = decision._replace(
                phase=Phase.DISCARD,
                hand=(*decision.hand, decision.upcard),
                just_taken=decision.upcard,
                must_knock=decision.phase is Phase.LAST_OFFER,
            )
            values[Choice(Verb.TAKE)] = max(self._plausible_put_downs(after).values())
            if after.has_gin():
                return values
        return values | self._refusal(decision)

    def every_move(self, decision: Decision) -> dict[Choice, float]:
        """Training seldom meets the other moves, so none is believed better than the best plausible one."""
        plausible = self.plausible_moves(decision)
        if decision.phase is Phase.DISCARD:
            every = self._put_downs(decision, sum(decision.discards()))
        else:
            every = self._refusal(decision)
        best = max(plausible.values())
        return plausible | {choice: min(every[choice], best) for choice in every if choice not in plausible}

    def appraised(self, options: list[Option]) -> list[tuple[int, list[float]]]:
        """For each option, its deadwood and the value of each head."""
        context = [0.0] * features.WIDTH
        describe_context(self.seen, self.stakes, self.odds, context)
        rows = np.empty((len(options), features.WIDTH), np.float32)
        for index, option in enumerate(options):
            if option in self._rows:
                deadwood, row = self._rows[option]
                row[:CONTEXT_WIDTH] = context[:CONTEXT_WIDTH]
                features.describe_holding(self.stakes, self.odds, option[0], deadwood, row)
            else:
                row = context.copy()
                self._rows[option] = (
                    features.describe_option(self.seen, self.stakes, self.odds, *option, row),
                    row,
                )
            rows[index] = row
        return [
            (self._rows[option][0], heads) for option, heads in zip(options, self._valued(rows), strict=True)
        ]

    def _valued(self, rows: Matrix) -> list[list[float]]:
        values, most = shipped_network().value(rows), np.full(features.HEADS, max(self.stakes.payoffs))
        most[[features.KEEP, features.DRAW]] -= _RISK_OF_PLAYING_ON
        return list((values - (1 - _WEIGHT_OF_EXCESS) * np.maximum(values - most, 0)).tolist())

    def _refusal(self, decision: Decision) -> dict[Choice, float]:
        if decision.phase is Phase.LAST_OFFER:
            return {Choice(Verb.PASS): 0.0}
        ((_, heads),) = self.appraised([(self.seen.hand, NO_CARD)])
        if decision.phase is Phase.OFFER:
            return {Choice(Verb.PASS): heads[features.KEEP]}
        return {Choice(Verb.DRAW): heads[features.DRAW]}

    def _plausible_put_downs(self, decision: Decision) -> dict[Choice, float]:
        plausible = features.plausible_discards(sum(decision.hand), _place(decision.just_taken))
        values = self._put_downs(decision, plausible)
        if decision.has_gin():
            verb = Verb.BIG_GIN if decision.big_gin_pays() else Verb.KNOCK
            return {choice: value for choice, value in values.items() if choice.verb is verb}
        return values

    def _put_downs(self, decision: Decision, discards: int) -> dict[Choice, float]:
        """The legal moves that let go of one of these cards."""
        eleven, values = sum(decision.hand), {}
        cards = sorted(card for card in decision.hand if card & discards)
        options = self.appraised([(eleven ^ card, lowest(card)) for card in cards])
        may_discard, may_show_all = decision.allows(Verb.DISCARD), decision.allows(Verb.BIG_GIN)
        for card, (deadwood, heads) in zip(cards, options, strict=True):
            if deadwood <= decision.knock_limit:
                values[Choice(Verb.KNOCK, card)] = heads[features.KNOCK]
            if may_discard:
                # With the stock run down and no card offered, a discard draws the deal.
                is_drawn = self.seen.draws_left == 0 and not self.stakes.fiftieth_card
                values[Choice(Verb.DISCARD, card)] = 0.0 if is_drawn else heads[features.KEEP]
            if may_show_all and deadwood == 0:
                # Training meets Big Gin only where it pays. Elsewhere it is gin with a smaller bonus.
                as_gin = heads[features.KNOCK] + big_gin_over_gin(self.stakes, I_END)
                values[Choice(Verb.BIG_GIN)] = heads[features.BIG_GIN] if self.stakes.big_gin else as_gin
        return values


def seen_at_the_deal(view: View) -> Seen:
    seen, draws = Seen(), sum(event.verb is Verb.DRAW for event in view.events)
    see_deal(seen, sum(dealt_hand(view)), lowest(view.first_upcard), view.draws_left + draws)
    return seen


def _see(seen: Seen, seat: int, event: Event) -> None:
    mine = event.seat == seat
    if event.verb is Verb.DISCARD:
        see_discard(seen, mine, _place(event.card))
    elif event.verb is Verb.DRAW:
        see_draw(seen, _place(event.card))
    elif event.verb is Verb.TAKE:
        see_take(seen, mine)
    else:
        see_pass(seen, mine)


def _place(card: Card | None) -> int:
    return lowest(card) if card else NO_CARD
