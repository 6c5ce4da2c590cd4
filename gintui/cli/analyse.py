"""`gintui analyse`: prints every legal move of a position, ranked, and the reason for the best."""

import argparse
from collections.abc import Iterator
from functools import partial

from rich.cells import cell_len

from gintui.bots.rollouts.extra import check_installed
from gintui.cli.lines import answer_each_line
from gintui.cli.output import show, show_json
from gintui.engine.errors import N_, GinError, excerpt
from gintui.engine.match import positions
from gintui.play.arena.protocol import MAX_LINE_BYTES, read_request
from gintui.review.messages import signed
from gintui.storage.folders import Folders
from gintui.storage.load_match import load
from gintui.study.analysis import AnalysedMove, Analysis, analysis_of, to_move_in
from gintui.study.candidates import STANDARD_ERRORS_IN_95
from gintui.study.notation import parse_position
from gintui.study.positions import Described, Recorded
from gintui.text.i18n import _
from gintui.text.phrases import in_ascii


def run(options: argparse.Namespace) -> int:
    if options.rollouts:
        check_installed()
    text = " ".join(options.position)
    if options.deal is not None or options.move is not None:
        _answer(options, _in_a_match(text, 1 if options.deal is None else options.deal, options.move or 0))
    elif text == "-":
        return answer_each_line(partial(_answer_line, options), MAX_LINE_BYTES, options.json)
    elif _names_a_match(text):
        raise GinError(N_("Say which position of the match, as in --deal 1 --move 4"))
    else:
        _answer(options, parse_position(text))
    return 0


def _names_a_match(text: str) -> bool:
    try:
        return bool(Folders.of_user().find(text))
    except GinError:
        return False


def _in_a_match(name: str, number: int, moves: int) -> Recorded:
    saved = load(Folders.of_user().find(name))
    match = saved.match
    if not 1 <= number <= len(match.deals):
        raise GinError(
            N_("There is no deal {deal}: the last is deal {last}"),
            deal=excerpt(number),
            last=len(match.deals),
        )
    steps = positions(match, number)
    if not 0 <= moves < len(steps):
        raise GinError(
            N_("Deal {deal} has {count} moves, not {move}"),
            deal=number,
            count=len(steps) - 1,
            move=excerpt(moves),
        )
    seat = steps[moves].turn
    is_in_play = number == len(match.deals) and match.turn is not None
    if is_in_play and seat is not None and (saved.players[seat].level or not saved.players[1 - seat].level):
        raise GinError(N_("A deal in play can be analysed only from your own seat, against the computer"))
    return to_move_in(steps[moves])


def _answer_line(options: argparse.Namespace, line: str) -> None:
    is_request = line.lstrip().startswith("{")
    _answer(options, Recorded.of(read_request(line.encode())) if is_request else parse_position(line))
    if not options.json:
        show("")


def _answer(options: argparse.Namespace, position: Described | Recorded) -> None:
    if options.rollouts:
        from gintui.cli.progress_bar import progress_bar

        with progress_bar(options.rollouts) as advance:
            analysis = analysis_of(position, options.rollouts, lambda samples: advance(samples, ""))
    else:
        analysis = analysis_of(position, 0)
    if options.json:
        show_json(analysis._asdict() | {"moves": list(map(_fields, analysis.moves))})
        return
    for line in _report(analysis):
        show(in_ascii(line) if options.ascii else line)


def _fields(move: AnalysedMove) -> dict[str, object]:
    fields: dict[str, object] = {
        "move": move.move,
        "points": round(move.points, 2),
        "loss": round(move.loss, 2),
    }
    if move.error is not None and move.outcomes:
        outcomes = {name: round(share, 4) for name, share in move.outcomes.items()}
        fields |= {"error": round(move.error, 2), "outcomes": outcomes}
    return fields


def _report(analysis: Analysis) -> Iterator[str]:
    titles = [_("Choice"), _("Points"), _("Loss")]
    if analysis.moves[0].outcomes:
        titles += ["±", _("Gin"), _("Knock"), _("Undercut"), _("Lost"), _("Drawn")]
    rows = [titles]
    for move in analysis.moves:
        # A defence is its melds, but a knock's would only widen the table.
        name = move.move if move.move.startswith("defend") else move.move.partition(":")[0]
        rows.append([name, signed(move.points), f"{move.loss:.1f}"])
        if move.outcomes:
            rows[-1] += [
                f"{STANDARD_ERRORS_IN_95 * (move.error or 0):.1f}",
                *(f"{share:.0%}" for share in move.outcomes.values()),
            ]
    yield from (analysis.position, "", *_in_columns(rows), "", analysis.reason)


def _in_columns(rows: list[list[str]]) -> Iterator[str]:
    """The first column to the left, and the numbers to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for name, *numbers in rows:
        pads = [" " * (width - cell_len(text)) for text, width in zip((name, *numbers), widths, strict=True)]
        yield name + pads[0] + "".join(f"  {pad}{text}" for pad, text in zip(pads[1:], numbers, strict=True))
