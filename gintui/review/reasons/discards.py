"""Why one discard beats another: what it gives the opponent, or what it leaves in the hand."""

from collections.abc import Iterator
from operator import itemgetter

from gintui.engine.cards import Card
from gintui.engine.moves import Verb
from gintui.review.reasons.hand_facts import HandFacts
from gintui.review.reasons.wording import named, percent, points
from gintui.review.results import Advice, Option
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, say

# The rough worth in points of each thing that is kept, to choose the one that matters most.
_A_POINT_OF_DEADWOOD, _A_MELDING_CARD, _A_GIN_CARD, _A_POSSIBLE_MELD = 0.25, 1.3, 3.0, 0.15
_CLEARLY_LIKELIER = 0.06


def for_a_discard(advice: Advice, facts: HandFacts, rival: Option, opponent: str) -> Phrase:
    best, card = advice.best.card, rival.move.card
    assert best
    assert card
    if advice.view.is_last_discard:
        return (_("No draw is left, so any discard draws the deal."),)
    gap, danger = advice.options[0].expected - rival.expected, advice.dangers[card] - advice.dangers[best]
    weight, for_the_hand = max(_for_the_hand(advice, facts, best, card, opponent), key=itemgetter(0))
    is_riskier = round(advice.wants[card], 2) > max(round(advice.wants[best], 2), 0.01)
    # The network says how much of the gap is danger. The rest is the hand's, if some count bears it out.
    if is_riskier and danger >= min(gap - danger, 2 * weight):
        return _for_safety(advice, facts, rival, opponent)
    return for_the_hand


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
    if facts.is_dead(best):
        return say(
            _("{best} can be in no meld of {name}'s; {rival} helps about {high} of the time."), **values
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
        yield 100, say(sentence, low=low, high=high, **cards)
    elif low < high:
        sentence = _("{best} leaves deadwood {low}; {rival} leaves {high}.")
        yield _A_POINT_OF_DEADWOOD * (high - low), say(sentence, low=low, high=high, **cards)
    if facts.turns_left:
        yield from _for_live_cards(advice, facts, best, rival, opponent)
    if advice.wants[best] > advice.wants[rival] + _CLEARLY_LIKELIER and facts.turns_left:
        sentence = _("{rival} will be a safe discard later too; {best} will only grow more dangerous.")
        yield 0.1, say(sentence, **cards)
    if (taken := facts.taken_near(rival)) and not facts.taken_near(best):
        yield 0.2, say(_("{name} took {taken}, so {rival} might be laid off."), taken=taken, **cards)
    yield 0, say(_("No one count decides between {best} and {rival}."), **cards)


def _for_live_cards(
    advice: Advice, facts: HandFacts, best: Card, rival: Card, opponent: str
) -> Iterator[tuple[float, Phrase]]:
    cards = {"best": best, "rival": rival, "name": opponent}

    def in_stock(live: tuple[Card, ...]) -> float:
        return sum(1 - advice.holds.get(card, 0) for card in live)

    many, few = facts.gin_draws(best), facts.gin_draws(rival)
    if len(many) > len(few):
        sentence = _("Throw {best}, and gin comes with {many}; throw {rival}, and with {few}.")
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
        sentence = _("Throwing {rival} gives up melds with {many}; throwing {best}, with {few}.")
        if not few:
            sentence = _("Throwing {rival} gives up melds with {many}; throwing {best}, none.")
        yield weight, say(sentence, many=named(many), few=named(few), **cards)
    elif many and (held := tuple(card for card in few if advice.holds.get(card, 0) > 0.45)):
        yield weight, say(_("{best} needs {cards}, which {name} may well hold."), cards=held, **cards)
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
    if more > fewer and rival in facts.loose:
        sentence = _("Melds still possible: {more} with {rival}, {fewer} with {best}.")
        yield _A_POSSIBLE_MELD * (more - fewer), say(sentence, more=more, fewer=fewer, **cards)
