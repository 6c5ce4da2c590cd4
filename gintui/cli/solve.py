"""`gintui solve`: prints the best melds, discard or defence of a hand."""

import argparse
import re
from itertools import chain
from typing import TypeAlias

from gintui.cli.lines import answer_each_line
from gintui.cli.output import show, show_json
from gintui.engine.cards import HAND_SIZE, Card, check_distinct, normalize_width, spell
from gintui.engine.errors import N_, GinError
from gintui.engine.hands import parse_hand, parse_shown
from gintui.engine.melds import Arrangement
from gintui.engine.solver import best_defence, best_discard, best_melds
from gintui.text.i18n import _

_Answer: TypeAlias = tuple[Card | None, Arrangement]

_MAX_LINE = 1000
_VERSUS = re.compile(r"\b(?:vs|versus|against)\b\.?", re.IGNORECASE)


def run(options: argparse.Namespace) -> int:
    if options.cards != ["-"]:
        _report(*solve(" ".join(options.cards)), as_json=options.json)
        return 0
    return answer_each_line(lambda line: _report(*solve(line), as_json=options.json), _MAX_LINE, options.json)


def solve(question: str) -> _Answer:
    cards, *against = _VERSUS.split(normalize_width(question), maxsplit=1)
    hand = parse_hand(cards)
    if against:
        melds, loose = parse_shown(against[0])
        if len(hand) != HAND_SIZE:
            raise GinError(N_("A defence takes 10 cards, not {count}"), count=len(hand))
        if not 0 < sum(map(len, melds)) <= HAND_SIZE + 1:
            raise GinError(N_('After "vs" come the knocker\'s melds, 11 cards at most, with / between them'))
        if loose:
            check_distinct(chain(hand, *melds, loose))
        return None, best_defence(hand, melds)
    if len(hand) == HAND_SIZE:
        return None, best_melds(hand)
    if len(hand) == HAND_SIZE + 1:
        return best_discard(hand)
    raise GinError(N_("A hand is 10 cards, or 11 before the discard, not {count}"), count=len(hand))


def _report(discard: Card | None, best: Arrangement, as_json: bool) -> None:
    if as_json:
        show_json(
            {
                "deadwood": best.deadwood,
                "melds": [list(map(str, meld)) for meld in best.melds],
                "loose": list(map(str, best.loose)),
                "discard": str(discard) if discard else None,
                "laid_off": list(map(str, best.laid_off)),
            }
        )
        return
    parts = {
        _("deadwood"): str(best.deadwood),
        _("discard"): str(discard or ""),
        _("melds"): " / ".join(map(spell, best.melds)),
        _("lay off"): spell(best.laid_off),
        _("loose"): spell(best.loose),
    }
    show("; ".join(f"{label} {value}" for label, value in parts.items() if value))
