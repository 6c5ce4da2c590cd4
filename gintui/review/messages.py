"""The coach's messages for moves, grades and totals."""

from gintui.engine.moves import Move, Verb
from gintui.review.results import Grade, Kind, Parts, Totals
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, say

MARKS = {Grade.FINE: "", Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
FAULTS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)

_GRADES = {
    Grade.FINE: N_("Fine"),
    Grade.INACCURACY: N_("Inaccuracy"),
    Grade.MISTAKE: N_("Mistake"),
    Grade.BLUNDER: N_("Blunder"),
}
_COUNTED = {
    Grade.INACCURACY: N_("Inaccuracies"),
    Grade.MISTAKE: N_("Mistakes"),
    Grade.BLUNDER: N_("Blunders"),
}
_KINDS = {Kind.TAKE: N_("Taking"), Kind.DISCARD: N_("Discarding"), Kind.KNOCK: N_("Knocking")}
_MOVES = {
    Verb.PASS: N_("pass"),
    Verb.TAKE: N_("take"),
    Verb.DRAW: N_("draw"),
    Verb.DISCARD: N_("discard {card}"),
    Verb.KNOCK: N_("knock, {card} down"),
    Verb.BIG_GIN: N_("Big Gin"),
    Verb.DEFEND: N_("defend"),
}
# Keyed by good luck; each has a form for one deal and for an average. Whole sentences, for translation.
_SUMMARIES = {
    True: (
        N_("The cards gave {name} {luck} points, and {name} gave away {loss}."),
        N_("The cards gave {name} {luck} points a deal, and {name} gave away {loss}."),
    ),
    False: (
        N_("The cards cost {name} {luck} points, and {name} gave away {loss}."),
        N_("The cards cost {name} {luck} points a deal, and {name} gave away {loss}."),
    ),
}


def grade_name(grade: Grade) -> str:
    return _(_GRADES[grade])


def counted_name(grade: Grade) -> str:
    return _(_COUNTED[grade])


def kind_name(kind: Kind) -> str:
    return _(_KINDS[kind])


def move_name(move: Move) -> Phrase:
    if move.verb is Verb.KNOCK and move.melds:
        return (_("knock, other melds"),)
    if move.laid_off:
        return say(_("lay off {cards}"), cards=move.laid_off)
    return say(_(_MOVES[move.verb]), card=move.card)


def short_move_name(move: Move) -> Phrase:
    if move.card and not move.melds:
        return say(_("knock {card}"), card=move.card) if move.verb is Verb.KNOCK else (move.card,)
    return (_("other melds"),) if move.verb is Verb.KNOCK else move_name(move)


def signed(points: float, decimals: int = 1) -> str:
    text = f"{abs(points):.{decimals}f}"
    return text if not float(text) else f"+{text}" if points > 0 else f"−{text}"


def to_digits(points: float, digits: int) -> str:
    """Signed, with one decimal if the result then has at most `digits` digits."""
    return signed(points, int(abs(points) < 10 ** (digits - 1) - 0.05))


def summary(totals: Totals, name: str) -> Phrase:
    """The luck and loss of one deal, or the average of several."""
    luck, loss = totals.per_deal(totals.luck), Strong(f"{totals.per_deal(totals.loss):.1f}")
    sentence = _SUMMARIES[luck >= 0][totals.deals > 1]
    return say(_(sentence), name=name, luck=Strong(f"{abs(luck):.1f}"), loss=loss)


def deal_sums(parts: Parts, name: str | None, other: str) -> tuple[Phrase, ...]:
    """A deal's result as the sum of its parts, in a long form and a short one. No name means "your"."""
    cards, mine, theirs, unseen = (Strong(signed(amount)) for amount in parts)
    figures = {"sum": Strong(signed(sum(parts), 0)), "cards": cards, "mine": mine, "theirs": theirs}
    long = (
        _("{sum} = cards {cards}, your errors {mine}, {other}'s {theirs}, hidden cards {unseen}")
        if name is None
        else _("{sum} = cards {cards}, {name}'s errors {mine}, {other}'s {theirs}, hidden cards {unseen}")
    )
    short = _("{sum} = cards {cards}, errors {mine} and {theirs}, hidden {unseen}")
    return tuple(say(form, name=name, other=other, unseen=unseen, **figures) for form in (long, short))


def luck_verdict(totals: Totals) -> Phrase:
    """Says whether the total luck is within its 95% interval."""
    sentence = (
        _("Your luck is {luck} in all: within the {range} either way that chance allows 19 times in 20.")
        if abs(totals.luck) <= totals.luck_range
        else _("Your luck is {luck} in all: beyond {range} either way, which chance does 1 time in 20.")
    )
    return say(sentence, luck=Strong(signed(totals.luck, 0)), range=f"{totals.luck_range:.0f}")
