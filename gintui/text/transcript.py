"""Finished deals as plain text."""

from collections.abc import Iterator, Sequence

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
from gintui.text.rules import deal_terms, rules_label


def transcript(match: Match, names: Pair[str], only_deal: int | None = None) -> Iterator[str]:
    """The lines for every finished deal, or for one. They read the same as plain text and as Markdown."""
    yield _("Gin Rummy: {first} against {second}").format(first=names[0], second=names[1])
    yield ""
    yield _("Rules: {rules}, to {target}").format(rules=rules_label(match.rules), target=match.rules.target)
    for number, (deal, games) in enumerate(zip(match.deals, match.sheet.history()[1:], strict=False), 1):
        if only_deal in (None, number):
            yield ""
            yield from _deal_lines(number, deal, names)
            yield "- " + _("Score: {both}").format(both=_for_each(names, [each.scores for each in games]))
    if only_deal is None and match.winner is not None:
        yield from ("", plain(game.verdict(names, match.sheet)), "")
        for line in game.closing_lines(match.sheet):
            if amounts := _for_each(names, line.amounts):
                yield f"- {line.label}: {amounts}"
        if sums := game.all_games(names, match.sheet):
            yield f"- {plain(sums)}"


def _deal_lines(number: int, deal: Deal, names: Pair[str]) -> Iterator[str]:
    start = deal.rewound()
    heading = _("Deal {number}, dealt by {name}").format(number=number, name=names[deal.dealer])
    varies = deal.rules.oklahoma or deal.doubled
    yield f"{heading} ({deal_terms(deal.knock_limit, deal.doubled)})" if varies else heading
    yield ""
    for seat in (1 - deal.dealer, deal.dealer):
        yield f"- {names[seat]}: {_hand(best_melds(start.hands[seat]))}"
    yield "- " + plain(say(_("Upcard: {card}"), card=deal.first_upcard))
    yield ""
    played = [event for event in deal.events if event.verb is not Verb.DEFEND]
    for count, turn in enumerate(game.turns(played), 1):
        yield f"{count}. {plain(game.turn_report(names[turn[0].seat], turn))}"
    yield ""
    if deal.knocker is not None and deal.knock and deal.defence:
        shown = {deal.knocker: deal.knock, 1 - deal.knocker: deal.defence}
    else:
        shown = dict(enumerate(map(best_melds, deal.hands)))
    for seat, hand in shown.items():
        yield f"- {names[seat]}: {_hand(hand)}"
    if deal.result:
        yield "- " + plain(game.deal_sum(names, deal.result))


def _hand(hand: Arrangement) -> str:
    groups = [f"[{_cards(meld)}]" for meld in hand.melds] + ([_cards(hand.loose)] if hand.loose else [])
    notes = [_("laid off {cards}").format(cards=_cards(hand.laid_off))] if hand.laid_off else []
    notes.append(_("deadwood {points}").format(points=hand.deadwood))
    return " ".join([*groups, f"({'; '.join(notes)})"])


def _cards(cards: Cards) -> str:
    return " ".join(map(card_name, cards))


def _for_each(names: Pair[str], games: Sequence[Pair[int | None]]) -> str:
    """Each player's amounts, with a slash between Hollywood's games."""
    columns = ((name, [pair[seat] for pair in games]) for seat, name in enumerate(names))
    return ", ".join(
        f"{name} {' / '.join(str(amount or 0) for amount in amounts)}"
        for name, amounts in columns
        if any(amount is not None for amount in amounts)
    )
