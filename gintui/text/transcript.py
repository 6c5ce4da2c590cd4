"""Finished deals as plain text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gintui.engine.cards import Cards
from gintui.engine.deal import Deal
from gintui.engine.match import Match
from gintui.engine.melds import Arrangement
from gintui.engine.moves import Event, Verb
from gintui.engine.scoring import Pair
from gintui.engine.solver import best_melds
from gintui.text import game
from gintui.text.i18n import _
from gintui.text.phrases import card_name, plain
from gintui.text.roster import Lineup, Roster
from gintui.text.rule_names import deal_terms, rules_label


def transcript(
    match: Match, names: Pair[str], only_deal: int | None = None, earlier: tuple[Lineup, ...] = ()
) -> Iterator[str]:
    """The lines for every finished deal, or for one. They are valid as plain text and as Markdown."""
    roster = Roster(names, earlier)
    yield _("Gin Rummy: {first} against {second}").format(first=names[0], second=names[1])
    yield ""
    yield _("Rules: {rules}, {length}").format(
        rules=rules_label(match.rules), length=game.match_length(match.sheet)
    )
    for number, (deal, games) in enumerate(zip(match.deals, match.sheet.history()[1:], strict=False), 1):
        if only_deal in (None, number):
            yield ""
            yield from _deal_lines(number, deal, roster)
            scores = _for_each(roster.at(number, len(deal.moves)), [each.scores for each in games])
            yield "- " + _("Score: {both}").format(both=scores)
    if only_deal is None and match.is_over:
        yield from ("", plain(game.verdict(names, match.sheet)), "")
        for line in game.closing_lines(match.sheet):
            if amounts := _for_each(names, line.amounts):
                yield f"- {line.label}: {amounts}"
        if sums := game.all_games(names, match.sheet):
            yield f"- {plain(sums)}"


def _deal_lines(number: int, deal: Deal, roster: Roster) -> Iterator[str]:
    start, names = deal.rewound(), roster.at(number, 0)
    heading = _("Deal {number}, dealt by {name}").format(number=number, name=names[deal.dealer])
    varies = deal.rules.oklahoma or deal.doubled
    yield f"{heading} ({deal_terms(deal.knock_limit, deal.doubled)})" if varies else heading
    yield ""
    for seat in (1 - deal.dealer, deal.dealer):
        yield f"- {names[seat]}: {_hand(best_melds(start.hands[seat]))}"
    if deal.first_upcard:
        yield "- " + plain(game.first_card_report(deal.first_upcard, deal.bottom_card))
    yield ""
    for count, (name, turn) in enumerate(_named_turns(number, deal, roster), 1):
        yield f"{count}. {plain(game.turn_report(name, turn))}"
    yield ""
    names = roster.last_to_move(number, deal.events)
    if deal.knocker is not None and deal.knock and deal.defence:
        shown = {deal.knocker: deal.knock, 1 - deal.knocker: deal.defence}
    else:
        shown = dict(enumerate(map(best_melds, deal.hands)))
    for seat, hand in shown.items():
        yield f"- {names[seat]}: {_hand(hand)}"
    if deal.result:
        yield "- " + plain(game.deal_sum(names, deal.result))


def _named_turns(number: int, deal: Deal, roster: Roster) -> Iterator[tuple[str, list[Event]]]:
    """A turn that one player began and another finished is split in two."""
    played = ((move, event) for move, event in enumerate(deal.events, 1) if event.verb is not Verb.DEFEND)
    named = ((roster.at(number, move)[event.seat], event) for move, event in played)
    for (name, _seat), turn in groupby(named, key=lambda each: (each[0], each[1].seat)):
        yield name, [event for _name, event in turn]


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
