"""For the coach: the value of each move and the odds of the opponent's cards, from one seat's view."""

from collections.abc import Mapping
from typing import NamedTuple

from gintui.bots.masks import lowest
from gintui.bots.network import belief
from gintui.bots.network.calibration import against_master, deadwood_steps
from gintui.bots.network.evaluator import Choice, Evaluator
from gintui.bots.network.seen import Seen
from gintui.bots.network.stakes import stakes_for_points
from gintui.bots.network.weights import Matrix
from gintui.engine.cards import DECK, Card
from gintui.engine.decision import Phase
from gintui.engine.view import View


class MoveValue(NamedTuple):
    points: float
    """The deal points to expect, less the opponent's, if both played for points alone."""
    for_match: float
    """The change in the chance of winning the match, scaled like deal points. Master plays by it."""


class Belief(NamedTuple):
    """Probabilities about the opponent's hand."""

    holds: Mapping[Card, float]
    """For each card that is neither in the seat's hand nor in the pile."""
    wants: Mapping[Card, float]
    """For each of the seat's cards, and the upcard: that it would improve the opponent's melds."""
    deadwood_at_most: Mapping[int, float]
    """This and `loose` give the odds of a knock, and are corrected for an opponent like `master`."""
    loose: Mapping[Card, float]
    """As `holds`, but that it is also in no meld."""


class Analysis(NamedTuple):
    moves: Mapping[Choice, MoveValue]
    belief: Belief
    dangers: Mapping[Card, float]
    """For each discard: the points that it loses by helping the opponent more than the hand's mean card."""

    @property
    def best(self) -> Choice:
        """The move that `master` makes."""
        return max(self.moves, key=lambda choice: self.moves[choice].for_match)


def analyse(view: View, evaluator: Evaluator | None = None) -> Analysis:
    """Every legal move of the seat to move. Not for a defence, which the solver finds exactly."""
    decision = view.decision
    assert decision, "only the seat to move has moves"
    assert decision.phase is not Phase.DEFEND, "a defence needs no analysis"
    evaluator, plain = evaluator or Evaluator.of(view), stakes_for_points(view)
    payoffs, for_points = evaluator.every_move(decision), evaluator.with_stakes(plain)
    points = for_points.every_move(decision)
    dangers = for_points.dangers(decision) if decision.phase is Phase.DISCARD else {}
    moves = {
        choice: MoveValue(plain.unit * points[choice], plain.unit * payoffs[choice]) for choice in payoffs
    }
    return Analysis(moves, _belief(evaluator), {card: plain.unit * each for card, each in dangers.items()})


def _belief(evaluator: Evaluator) -> Belief:
    def chances(fact: int, cards: int) -> dict[Card, float]:
        return {card: evaluator.odds[fact + lowest(card)] for card in DECK if card & cards}

    seen = evaluator.seen
    hidden, mine = belief.unseen_cards(seen) | seen.their_takes, seen.hand | 1 << seen.upcard
    holds, wants = chances(belief.IS_HELD, hidden), chances(belief.IS_WANTED, mine)
    return Belief(holds, wants, *deadwood_and_loose(seen, evaluator.belief))


def deadwood_and_loose(seen: Seen, outputs: Matrix) -> tuple[dict[int, float], dict[Card, float]]:
    """The last two fields of a `Belief`, from the network's outputs."""
    corrected, hidden = against_master(outputs), belief.unseen_cards(seen) | seen.their_takes
    steps, chances = deadwood_steps(corrected).tolist(), corrected.tolist()
    loose = {card: chances[belief.output_of(lowest(card)) + belief.LOOSE] for card in DECK if card & hidden}
    return dict(zip(belief.DEADWOOD_STEPS, steps, strict=True)), loose
