"""Why one discard beats another: what it gives the opponent, or what it leaves in the hand."""

from collections.abc import Iterator
from operator import itemgetter

from gintui.bots.patterns import melding_pairs
from gintui.engine.cards import Card
from gintui.engine.moves import Verb
from gintui.review.reasons.hand_facts import HandFacts
from gintui.review.reasons.wording import named, percent, points
from gintui.review.results import Advice, Option
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say

# The rough worth in points of each thing that is kept, to choose the one that matters most.
_A_POINT_OF_DEADWOOD, _A_MELDING_CARD, _A_GIN_CARD, _A_POSSIBLE_MELD = 0.25, 1.3, 3.0, 0.15
_WORTH_TELLING, _BREAKING_A_MELD = 0.7, 100
_CLEARLY_SAFER, _VERY_LIKELY = 0.1, 0.75


def for_a_discard(advice: Advice, facts: HandFacts, rival: Option, opponent: str) -> list[Phrase]:
    """The main cause, and then the other if it counts too."""
    if advice.view.is_last_discard:
        return [(_("No draw is left, so any discard ends the deal in a tie."),)]
    safety, weight, for_the_hand = _weighed(advice, facts, rival, opponent)
    if is_less_safe(advice, facts, rival):
        return [_for_safety(advice, facts, rival, opponent), *[for_the_hand] * (weight >= _WORTH_TELLING)]
    also = weight < _BREAKING_A_MELD and safety >= _CLEARLY_SAFER
    return [for_the_hand, *([_for_safety(advice, facts, rival, opponent)] if also else [])]


def is_less_safe(advice: Advice, facts: HandFacts, rival: Option) -> bool:
    """Whether this discard loses to the best one mainly by what it gives the opponent."""
    assert advice.best.card
    assert rival.move.card
    safety, weight, _sentence = _weighed(advice, facts, rival, "")
    if weight < _WORTH_TELLING:
        return safety > 0
    # The network says how much of the gap is danger. The rest is the hand's, if some count bears it out.
    gap = advice.options[0].expected - rival.expected
    danger = advice.dangers[rival.move.card] - advice.dangers[advice.best.card]
    return safety >= _CLEARLY_SAFER and danger >= min(gap - danger, 3 * weight)


def _weighed(advice: Advice, facts: HandFacts, rival: Option, opponent: str) -> tuple[float, float, Phrase]:
    """How much likelier the rival is to help the opponent, and the weightiest fact about the hand."""
    best, card = advice.best.card, rival.move.card
    assert best
    assert card
    safety = round(advice.wants[card], 2) - max(round(advice.wants[best], 2), 0.01)
    return safety, *max(_for_the_hand(advice, facts, best, card, opponent), key=itemgetter(0))


def _for_safety(advice: Advice, facts: HandFacts, rival: Option, opponent: str) -> Phrase:
    best, card = advice.best.card, rival.move.card
    assert best
    assert card
    chances = {"high": percent(advice.wants[card]), "low": percent(advice.wants[best])}
    values = {"best": best, "rival": card, "name": opponent, "cost": points(rival.cost), **chances}
    if taken := _telling_takes(advice, facts, card):
        for other in (each for each in advice.options if each.move.verb is Verb.DISCARD and each.grade):
            second = other.move.card
            if second in facts.loose and second != card and (also := _telling_takes(advice, facts, second)):
                sentence = _("{rival} and {other} cost {cost} and {also}, because {name} took {taken}.")
                both = tuple(dict.fromkeys((*taken, *also)))
                return say(sentence, other=second, also=points(other.cost), taken=both, **values)
        sentence = _("{name} took {taken}, so {rival} helps {name} about {high} of the time.")
        return say(sentence, taken=taken, **values)
    likely = tuple(each for each, chance in advice.holds.items() if chance > _VERY_LIKELY)
    if advice.wants[card] > _VERY_LIKELY > advice.wants[best] and (pairs := melding_pairs(card, likely)):
        sentence = _("{name} very likely holds {pair}, so {rival} helps about {high} of the time.")
        return say(sentence, pair=pairs[0], **values)
    if facts.is_dead(best):
        return say(
            _("{best} fits no meld that {name} could hold; {rival} helps about {high} of the time."), **values
        )
    if thrown := facts.thrown_near(best):
        sentence = _("{name} threw {thrown}, so {best} is safer: it helps {low} of the time, {rival} {high}.")
        return say(sentence, thrown=thrown, **values)
    return say(_("{best} is safer: it helps {name} about {low} of the time, {rival} {high}."), **values)


def _telling_takes(advice: Advice, facts: HandFacts, card: Card) -> tuple[Card, ...]:
    """Those near this card, if it is far more dangerous than the best discard."""
    assert advice.best.card
    is_dangerous = advice.wants[card] > max(2 * advice.wants[advice.best.card], 0.15)
    return facts.taken_near(card) if is_dangerous else ()


def _for_the_hand(
    advice: Advice, facts: HandFacts, best: Card, rival: Card, opponent: str
) -> Iterator[tuple[float, Phrase]]:
    """Each fact that favours keeping `rival` over keeping `best`, with its weight."""
    cards = {"best": best, "rival": rival, "name": opponent}
    low, high = facts.deadwood_without(best), facts.deadwood_without(rival)
    breaks_a_meld = best in facts.loose and rival not in facts.loose
    if low < high and breaks_a_meld:
        sentence = _("{rival} is in a meld: without it the deadwood is {high}, not {low}.")
        yield _BREAKING_A_MELD, say(sentence, low=low, high=high, **cards)
    elif low < high:
        sentence = _("{best} leaves deadwood {low}; {rival} leaves {high}.")
        yield _A_POINT_OF_DEADWOOD * (high - low), say(sentence, low=low, high=high, **cards)
    if facts.turns_left:
        yield from _for_live_cards(advice, facts, best, rival, opponent)
    if (taken := facts.taken_near(rival)) and not facts.taken_near(best):
        yield 0.2, say(_("{name} took {taken}, so {rival} might be laid off."), taken=taken, **cards)
    yield 0, say(_("The coach prefers {best} to {rival}, but for no single reason."), **cards)


def _for_live_cards(
    advice: Advice, facts: HandFacts, best: Card, rival: Card, opponent: str
) -> Iterator[tuple[float, Phrase]]:
    cards = {"best": best, "rival": rival, "name": opponent}

    def in_stock(live: tuple[Card, ...]) -> float:
        return sum(1 - advice.holds.get(card, 0) for card in live)

    many, few = facts.gin_draws(best), facts.gin_draws(rival)
    if len(many) > len(few):
        sentence = _("Throw {best}, and gin comes with {many}; throw {rival}, and it comes with {few}.")
        if not few:
            sentence = _("Throw {best}, and gin comes with {many}; throw {rival}, and it does not.")
        yield (
            _A_GIN_CARD * (in_stock(many) - in_stock(few)),
            say(sentence, many=named(many), few=named(few), **cards),
        )
    kept, other = facts.melding_draws(best), facts.melding_draws(rival)
    many, few = (
        tuple(card for card in one if card not in two) for one, two in ((kept, other), (other, kept))
    )
    weight = _A_MELDING_CARD * (in_stock(many) - in_stock(few))
    if len(many) > len(few):
        sentence = _("Keep {rival}: a draw of {many} would then meld. {best} has fewer such draws.")
        if not few:
            sentence = _("Keep {rival}: a draw of {many} would then meld.")
        yield weight, say(sentence, many=named(many), **cards)
    elif weight > 0 and (held := tuple(card for card in few if advice.holds.get(card, 0) > 0.45)):
        yield (
            weight,
            say(
                _("{name} may well hold {cards}, so {best} has fewer real chances than {rival}."),
                cards=held,
                **cards,
            ),
        )
    better = tuple(
        card for card in kept if card in other and kept[card] < other[card] - abs(best.points - rival.points)
    )
    if better:
        yield (
            _A_MELDING_CARD / 2 * in_stock(better),
            say(
                _("A draw of {cards} leaves less deadwood if you keep {rival}."), cards=named(better), **cards
            ),
        )
    more, fewer = facts.possible_melds(rival), facts.possible_melds(best)
    if more > max(fewer, 1) and rival in facts.loose:
        sentence = _("{rival} could still be in {more} different melds, and {best} in {fewer}.")
        yield _A_POSSIBLE_MELD * (more - fewer), say(sentence, more=more, fewer=fewer, **cards)
