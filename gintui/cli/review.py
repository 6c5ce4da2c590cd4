"""`gintui review`: prints the coach's review of a match."""

import argparse
import asyncio
from collections.abc import Iterator

from gintui.bots.cores import usable_cores
from gintui.bots.rollouts.extra import check_installed
from gintui.cli.output import show, show_json
from gintui.engine.scoring import SEATS
from gintui.play.local_library import read_archive
from gintui.play.seat import Archive
from gintui.review import messages
from gintui.review.coach import MatchReview
from gintui.review.deep.process import WorkerProcess
from gintui.review.reasons import reason
from gintui.review.results import DealReview, Kind, Totals, Verdict
from gintui.storage.folders import Folders
from gintui.text.game import deal_sum
from gintui.text.i18n import _
from gintui.text.phrases import Phrase, in_ascii, plain, say


def run(options: argparse.Namespace) -> int:
    folders = Folders.of_user()
    archive = read_archive(folders.find(options.match))
    if options.deep:
        check_installed()
    review = MatchReview(archive.match, archive.practice, folders.data)
    asyncio.run(_fill(review, options.deep))
    deals = [review.deals[number] for number in review.numbers]
    totals = [Totals.of(deal.totals(seat) for deal in deals) for seat in SEATS]
    if options.json:
        show_json(
            {
                "players": list(map(_player, archive.names, totals)),
                "deals": list(map(_deal, deals)),
                "decisions": [_decision(archive, verdict) for deal in deals for verdict in deal.verdicts],
            }
        )
        return 0
    for line in map(plain, _report(archive, deals, totals)):
        show(in_ascii(line) if options.ascii else line)
    return 0


async def _fill(review: MatchReview, is_deep: bool) -> None:
    while not review.is_complete:
        await review.add_a_deal()
    if not is_deep or review.is_deep:
        return
    from gintui.cli.progress_bar import progress_bar

    (done, total), runner = review.rollouts, WorkerProcess(usable_cores())
    try:
        with progress_bar(total, done) as advance:
            advance(done, _("starting; the first time takes half a minute"))
            while not review.is_deep:
                await review.add_a_rollout(runner)
                advance(review.rollouts[0], _("decisions rolled out"))
    finally:
        await runner.close()


def _player(name: str, totals: Totals) -> dict[str, object]:
    return {
        "name": name,
        "loss_per_deal": round(totals.per_deal(totals.loss), 2),
        "luck_per_deal": round(totals.per_deal(totals.luck), 2),
        "grades": {grade.name.lower(): totals.grades[grade] for grade in messages.FAULTS},
        "loss_per_deal_by_kind": {
            kind.value: round(totals.per_deal(loss), 2)
            for kind, loss in zip(Kind, totals.losses, strict=True)
        },
    }


def _deal(deal: DealReview) -> dict[str, object]:
    totals = [deal.totals(seat) for seat in SEATS]
    return {
        "deal": deal.number,
        "loss": [round(each.loss, 2) for each in totals],
        "luck": [round(each.luck, 2) for each in totals],
        "result": deal.result,
        "parts": deal.parts(0)._asdict(),
    }


def _decision(archive: Archive, verdict: Verdict) -> dict[str, object]:
    return {
        "deal": verdict.deal,
        "move": verdict.move,
        "seat": verdict.seat,
        "played": str(archive.match.deals[verdict.deal - 1].moves[verdict.move - 1]),
        "best": str(verdict.advice.playable(verdict.advice.options[0])),
        "loss": round(verdict.loss, 1),
        "error": round(verdict.played.error, 1),
        "rolled_out": verdict.advice.is_rolled_out,
        "grade": verdict.grade.name.lower(),
        "kind": verdict.kind.value,
    }


def _report(archive: Archive, deals: list[DealReview], totals: list[Totals]) -> Iterator[Phrase]:
    for name, own in zip(archive.names, totals, strict=True):
        yield messages.summary(own, name)
        yield (
            "  ",
            ", ".join(f"{messages.counted_name(grade)} {own.grades[grade]}" for grade in messages.FAULTS),
        )
    for deal in deals:
        names = archive.roster.last_to_move(deal.number, archive.match.deals[deal.number - 1].events)
        ending = deal_sum(names, archive.match.sheet.results[deal.number - 1])
        yield ()
        yield (_("Deal {number}").format(number=deal.number), ". ", *ending)
        yield ("  ", *messages.deal_sums(deal.parts(0), *archive.names)[0])
        for verdict in (verdict for verdict in deal.verdicts if verdict.grade):
            yield say(
                _("  Move {move}, {name}: {played}. {grade}, {loss}. Best: {best}."),
                move=verdict.move,
                name=archive.names[verdict.seat],
                played=messages.move_name(verdict.played.move),
                grade=messages.grade_name(verdict.grade),
                loss=messages.signed(-verdict.loss),
                best=messages.move_name(verdict.advice.best),
            )
            yield ("    ", *reason(verdict.advice, archive.names[1 - verdict.seat], verdict.played.move))
