"""What it costs to type a position, in place of giving its history."""

from random import Random

from gintui import Match, Rules, analyse
from gintui.bots.levels import LEVELS
from gintui.engine.cards import DECK
from gintui.engine.decision import Phase
from gintui.engine.moves import Verb
from gintui.engine.view import opponent_takes
from gintui.study.notation import spell_position
from gintui.study.positions import Described, Recorded
from tools.benchmarks.estimates import ratio
from tools.benchmarks.figures import Figure

_REMEMBERED = {"all discards": len(DECK), "the last three": 3, "no discards": 0}


def typed_positions(seed, deals):
    """Three positions from each deal of `master` against itself."""
    rng, losses = Random(seed), {name: [] for name in _REMEMBERED}
    for number in range(deals):
        match, steps = Match.new(Rules()).deal(rng.sample(DECK, len(DECK))), []
        while match.turn is not None and match.current.phase is not Phase.DEFEND:
            steps += [match] * (match.current.phase is not Phase.STOCK_ONLY)
            match = match.apply(LEVELS["master"].choose(match.view(match.turn), rng))
        for step in rng.sample(steps, min(3, len(steps))):
            real = {move.move.partition(":")[0]: move.loss for move in analyse(step).moves}
            for name, remembered in _REMEMBERED.items():
                best = analyse(_typed(step.view(step.turn), remembered)).moves[0].move.partition(":")[0]
                losses[name].append((number, real[best], 1))
    for name, parts in losses.items():
        loss, same = ratio(parts), sum(not amount for _, amount, _ in parts) / len(parts)
        detail = f"± {loss.margin:.2f}; none in {same:.0%} of {len(parts)} positions"
        yield Figure(f"Loss of a typed position: {name}", loss.mean, "pts", detail=detail)


def _typed(view, remembered):
    taken = opponent_takes(view)

    def latest(seat, held):
        cards = [each.card for each in view.events[::-1] if (each.seat, each.verb) == (seat, Verb.DISCARD)]
        return tuple(card for card in dict.fromkeys(cards) if card not in held)[:remembered][::-1]

    theirs, mine, upcard = (
        latest(view.opponent, taken),
        latest(view.seat, view.hand),
        None if view.new_card else view.upcard,
    )
    position = Described(
        Recorded.of(view).sheet, view.hand, upcard, view.decision.just_taken, taken, theirs, mine
    )
    is_dealer = view.dealer == view.seat if view.phase is Phase.OFFER else None
    return spell_position(position._replace(stock=view.stock_count, is_dealer=is_dealer))
