"""Finished deals as plain text."""

from collections.abc import Iterator

from gintui.engine.cards import Cards
from gintui.engine.deal import Deal
from gintui.engine.match import Match
from gintui.engine.melds import Arrangement
from gintui.engine.moves import Verb
from gintui.engine.scoring import Pair
from gintui.engine.solver import best_melds
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import card_name, plain, say
from gintui.text.rules import rules_label


def transcript(match: Match, names: Pair[str], only_deal: int | None = None) -> Iterator[str]:
    """The lines for every finished deal, or for one."""
    yield _("Gin Rummy: {first} against {second}").format(first=names[0], second=names[1])
    yield _("Rules: {rules}, to {target}").format(rules=rules_label(match.rules), target=match.rules.target)
    for number, (deal, scores) in enumerate(zip(match.deals, match.sheet.running_scores(), strict=False), 1):
        if only_deal in (None, number):
            yield ""
            yield from _deal_lines(number, deal, names)
            yield "  " + _("Score: {both}").format(both=_for_each(names, scores))
    if only_deal is None and match.winner is not None:
        yield ""
        yield plain(game.verdict(names, match.sheet))
        for line in game.closing_lines(match.sheet):
            if line.amounts != (None, None):
                yield f"  {line.label}: {_for_each(names, line.amounts)}"


def _deal_lines(number: int, deal: Deal, names: Pair[str]) -> Iterator[str]:
    start = deal.rewound()
    yield _("Deal {number}, dealt by {name}").format(number=number, name=names[deal.dealer])
    for seat in (1 - deal.dealer, deal.dealer):
        yield f"  {names[seat]}: {_hand(best_melds(start.hands[seat]))}"
    yield "  " + plain(say(_("Upcard: {card}"), card=start.pile[0]))
    yield ""
    played = [event for event in deal.events if event.verb is not Verb.DEFEND]
    for count, turn in enumerate(game.turns(played), 1):
        yield f"  {count:2}. {plain(game.turn_report(names[turn[0].seat], turn))}"
    yield ""
    if deal.knocker is not None and deal.knock and deal.defence:
        shown = {deal.knocker: deal.knock, 1 - deal.knocker: deal.defence}
    else:
        shown = dict(enumerate(map(best_melds, deal.hands)))
    for seat, hand in shown.items():
        yield f"  {names[seat]}: {_hand(hand)}"
    if deal.result:
        yield "  " + plain(game.deal_sum(names, deal.result))


def _hand(hand: Arrangement) -> str:
    groups = [f"[{_cards(meld)}]" for meld in hand.melds] + ([_cards(hand.loose)] if hand.loose else [])
    notes = [_("laid off {cards}").format(cards=_cards(hand.laid_off))] if hand.laid_off else []
    notes.append(_("deadwood {points}").format(points=hand.deadwood))
    return " ".join([*groups, f"({'; '.join(notes)})"])


def _cards(cards: Cards) -> str:
    return " ".join(map(card_name, cards))


def _for_each(names: Pair[str], amounts: Pair[int | None]) -> str:
    pairs = zip(names, amounts, strict=True)
    return ", ".join(f"{name} {amount}" for name, amount in pairs if amount is not None)
