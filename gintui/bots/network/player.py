"""The network as a player."""

from math import log
from random import Random

from gintui.bots.network.evaluator import Evaluator
from gintui.bots.network.weights import shipped_network
from gintui.engine.decision import Phase
from gintui.engine.moves import DRAW, Move
from gintui.engine.view import View


def load() -> None:
    shipped_network()


def choose(view: View, rng: Random, noise: float) -> Move:
    """The best move for the match, after adding Gumbel noise of this many points to each value."""
    decision = view.decision
    assert decision, "a bot is only asked on its turn"
    if decision.phase is Phase.DEFEND:
        return decision.best_defence()
    if decision.phase is Phase.STOCK_ONLY:
        return DRAW
    evaluator = Evaluator.of(view)
    payoffs = evaluator.plausible_moves(decision)
    best = max(payoffs, key=lambda choice: payoffs[choice] - noise * log(1e-12 - log(1 - rng.random())))
    return best.as_move(decision)
