"""What each move is worth, and what the opponent probably holds, from a view alone."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gintui.bots.masks import NO_CARD, lowest
from gintui.bots.memory import dealt_hand
from gintui.bots.network import belief, features
from gintui.bots.network.context import describe_context
from gintui.bots.network.seen import Seen, see_deal, see_discard, see_draw, see_pass, see_take
from gintui.bots.network.stakes import Stakes, points_to_go, stakes_of
from gintui.bots.network.weights import Network, shipped_network
from gintui.engine.cards import DECK, Card
from gintui.engine.decision import Decision, Phase
from gintui.engine.moves import Event, Move, Verb
from gintui.engine.solver import best_melds
from gintui.engine.view import View


class Choice(NamedTuple):
    """A move without its melds, which are taken to be the best."""

    verb: Verb
    card: Card | None = None

    @classmethod
    def of(cls, move: Move) -> "Choice":
        return cls(move.verb, move.card)

    def as_move(self, decision: Decision) -> Move:
        if self.verb is Verb.BIG_GIN:
            return Move(self.verb, None, best_melds(decision.hand).melds)
        return decision.best_knock(self.card) if self.verb is Verb.KNOCK else Move(self.verb, self.card)


class Belief(NamedTuple):
    """Chances about the opponent's hand."""

    holds: Mapping[Card, float]
    holds_loose: Mapping[Card, float]
    wants: Mapping[Card, float]
    """For each card of the seat's own, and the upcard: that it would improve the opponent's melds."""
    goes_gin_with: Mapping[Card, float]
    deadwood_at_most: Mapping[int, float]


class Appraisal(NamedTuple):
    for_match: Mapping[Choice, float]
    """Each move's effect on the chance of winning the match, scaled to the size of deal points."""
    in_points: Mapping[Choice, float]
    """The points to expect from this deal after each move, if the score did not matter."""
    belief: Belief

    @property
    def best(self) -> Choice:
        """The move that `master` makes."""
        return max(self.for_match, key=self.for_match.__getitem__)


def appraise(view: View) -> Appraisal:
    """Every legal move of the seat to move. Not for a defence, which the solver settles exactly."""
    for_match, in_points = Position(view, shipped_network()), Position(view, shipped_network(), for_match=False)
    return Appraisal(for_match.every_move(), in_points.every_move(), for_match.belief())


class Position:
    """One decision as the networks see it."""

    def __init__(self, view: View, network: Network, for_match: bool = True) -> None:
        assert view.decision, "only the seat to move has moves"
        assert view.phase is not Phase.DEFEND, "a defence needs no appraisal"
        self._decision, self._network = view.decision, network
        to_go = points_to_go(view.sheet, view.seat) if for_match else ()
        self.stakes: Stakes = stakes_of(view.rules, view.knock_limit, view.doubled, to_go)
        # As in training, the belief is formed once a turn, before a card is picked up.
        settled = len(view.events) - (view.phase is Phase.DISCARD)
        self._seen = _seen_at_the_deal(view)
        for event in view.events[:settled]:
            _see(self._seen, view.seat, event)
        history = [0.0] * (4 * belief.SUIT_INPUTS)
        belief.describe_history(self._seen, self.stakes, history)
        (outputs,) = network.believe(np.array([history], np.float32)).tolist()
        self._taken = view.decision.just_taken
        # A take is valued by what follows it, so the discard after one is judged just as it was then.
        if view.phase is Phase.DISCARD and not self._taken:
            _see(self._seen, view.seat, view.events[-1])
        self._odds = [0.0] * belief.ODDS
        belief.weigh(self._seen, outputs, self._odds)
        self._context = [0.0] * features.WIDTH
        describe_context(self._seen, self.stakes, self._odds, self._context)

    def plausible_moves(self) -> dict[Choice, float]:
        """The values of the moves worth a thought. The best move is always among them."""
        decision = self._decision
        if decision.phase is not Phase.DISCARD:
            return self._pick_ups(decline_gin=False)
        plausible = features.plausible_discards(sum(decision.hand), _place(self._taken))
        values = self._put_downs(decision, plausible)
        if decision.big_gin_pays():
            return {Choice(Verb.BIG_GIN): values[Choice(Verb.BIG_GIN)]}
        declined = (Verb.BIG_GIN, Verb.DISCARD) if decision.has_gin() else ()
        return {choice: value for choice, value in values.items() if choice.verb not in declined}

    def every_move(self) -> dict[Choice, float]:
        """Training seldom meets the implausible moves, so none is believed better than the plausible best."""
        plausible, decision = self.plausible_moves(), self._decision
        if decision.phase is Phase.DISCARD:
            valued = {choice.card for choice in plausible} if not decision.has_gin() else set()
            others = self._put_downs(decision, sum(set(decision.discards()) - valued))
        else:
            others = self._pick_ups(decline_gin=True) if len(plausible) == 1 else {}
        best = max(plausible.values())
        return plausible | {choice: min(value, best) for choice, value in others.items() if choice not in plausible}

    def belief(self) -> Belief:
        def chances(fact: int, cards: int) -> dict[Card, float]:
            return {card: self._odds[fact + lowest(card)] for card in DECK if card & cards}

        seen = self._seen
        hidden = belief.unseen_cards(seen) | seen.their_takes
        mine = seen.hand | seen.pile & 1 << seen.upcard
        holds, loose = chances(belief.IS_HELD, hidden), chances(belief.IS_LOOSE, hidden)
        steps = self._odds[belief.THEIR_HAND :][: len(belief.DEADWOOD_STEPS)]
        return Belief(
            holds=holds,
            holds_loose={card: min(holds[card], chance) for card, chance in loose.items()},
            wants=chances(belief.IS_WANTED, mine),
            goes_gin_with=chances(belief.IS_GIN_CARD, mine),
            deadwood_at_most=dict(zip(belief.DEADWOOD_STEPS, np.maximum.accumulate(steps).tolist(), strict=True)),
        )

    def _pick_ups(self, decline_gin: bool) -> dict[Choice, float]:
        decision, values = self._decision, {}
        if decision.upcard and decision.allows(Verb.TAKE):
            after = decision._replace(
                phase=Phase.DISCARD,
                hand=(*decision.hand, decision.upcard),
                just_taken=decision.upcard,
                must_knock=decision.phase is Phase.LAST_OFFER,
            )
            plausible = features.plausible_discards(sum(after.hand), _place(decision.upcard))
            values[Choice(Verb.TAKE)] = max(self._put_downs(after, plausible).values())
            if not decline_gin and after.has_gin():
                return values
        if decision.phase is Phase.LAST_OFFER:
            return values | {Choice(Verb.PASS): 0.0}
        ((_, heads),) = self._appraised([(self._seen.hand, NO_CARD)])
        if decision.phase is Phase.OFFER:
            return values | {Choice(Verb.PASS): heads[features.KEEP]}
        return values | {Choice(Verb.DRAW): heads[features.DRAW]}

    def _put_downs(self, decision: Decision, discards: int) -> dict[Choice, float]:
        """The legal moves that let go of one of these cards."""
        eleven, values = sum(decision.hand), {}
        cards = sorted(card for card in decision.hand if card & discards)
        options = self._appraised([(eleven ^ card, lowest(card)) for card in cards])
        may_discard, may_show_all = decision.allows(Verb.DISCARD), decision.allows(Verb.BIG_GIN)
        for card, (deadwood, heads) in zip(cards, options, strict=True):
            if deadwood == 0 and may_show_all:
                # Training meets Big Gin only where it pays. Elsewhere it is gin with a smaller bonus.
                as_gin = heads[features.KNOCK] + self._big_gin_over_gin()
                values[Choice(Verb.BIG_GIN)] = heads[features.BIG_GIN] if self.stakes.big_gin else as_gin
            if deadwood <= decision.knock_limit:
                values[Choice(Verb.KNOCK, card)] = heads[features.KNOCK]
            if may_discard:
                values[Choice(Verb.DISCARD, card)] = heads[features.KEEP]
        return values

    def _appraised(self, options: list[tuple[int, int]]) -> list[tuple[int, list[float]]]:
        """For each ten cards kept and card let go: the deadwood, and each head's value in points."""
        rows = [self._context.copy() for _ in options]
        deadwoods = [
            features.describe_option(self._seen, self.stakes, self._odds, hand, discard, row)
            for (hand, discard), row in zip(options, rows, strict=True)
        ]
        heads = self._network.value(np.array(rows, np.float32).reshape(-1, features.WIDTH)) * self.stakes.unit
        return list(zip(deadwoods, heads.tolist(), strict=True))


def _place(card: Card | None) -> int:
    return lowest(card) if card else NO_CARD


def _seen_at_the_deal(view: View) -> Seen:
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
