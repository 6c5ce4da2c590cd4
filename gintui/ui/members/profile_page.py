"""A member's rating, record and latest results."""

from collections.abc import Sequence

from gintui.engine.sheet import EndReason
from gintui.play.club.members import PastMatch, Profile
from gintui.play.club.wording import rating_text
from gintui.text.game import local_time
from gintui.text.i18n import N_, _
from gintui.text.phrases import Phrase, Strong, say
from gintui.ui.common.bar_chart import bar_chart
from gintui.ui.drawing.pages import BLANK, RULE, Cell, LazyLines, Line, Page, Weight, paragraph

_ROOMY, _LEAST_SPAN = 56, 40
_REASONS = {
    EndReason.RESIGNED: N_("resigned"),
    EndReason.OUT_OF_TIME: N_("on time"),
    EndReason.ABANDONED: N_("abandoned"),
    EndReason.ABORTED: N_("aborted"),
    EndReason.SETTLED: N_("settled"),
}


def profile_page(profile: Profile, actions: Sequence[str], chosen: int, width: int, height: int) -> Page:
    top = [Line([Cell((action,))], index) for index, action in enumerate(actions)]
    if profile.latest:
        top += *[BLANK] * (width >= _ROOMY), Line([Cell((Strong(_("Results")), " "))], ruled=True)

    def line(index: int) -> Line:
        row = index - len(top)
        return top[index] if row < 0 else Line(_result(profile.latest[row], width), len(actions) + row)

    head = [each for facts in _facts(profile) for each in paragraph(facts, width)]
    body = LazyLines(len(top) + len(profile.latest), line)
    place = chosen + (len(top) - len(actions)) * (chosen >= len(actions))
    foot = _chart(profile, width, min(max(height - 20, 2), 10))
    return Page(body, [*head, *[RULE] * bool(actions)], foot, range(place, place + 1))


def _facts(profile: Profile) -> list[Phrase]:
    member = profile.member
    rating = say(_("Rating {rating}"), rating=Strong(rating_text(member.rating)))
    parts = [rating if member.rating else (_("No rated match yet"),)]
    parts += [say(_("rank {rank}"), rank=member.rank)] if member.rank else []
    if member.loss_per_deal is not None:
        parts.append(say(_("loss {points} a deal"), points=f"{member.loss_per_deal:.1f}"))
    record = [say(_("Won {won}, lost {lost}"), won=profile.record[0], lost=profile.record[1])]
    if any(profile.head_to_head):
        record.append(say(_("{score} against you"), score=Strong("{1}–{0}".format(*profile.head_to_head))))
    return [tuple(piece for part in each for piece in (" · ", *part))[1:] for each in (parts, record)]


def _result(match: PastMatch, width: int) -> list[Cell]:
    undecided = _("tied") if match.reason is EndReason.PLAYED_OUT else _("void")
    state = {True: _("won"), False: _("lost"), None: undecided}[match.has_won]
    change = "" if match.rating_change is None else f"{match.rating_change:+}".replace("-", "−")
    cells = [
        Cell((state,), 6, weight=Weight.BOLD if match.has_won else Weight.PLAIN),
        Cell((match.opponent,)),
        Cell((f"{match.scores[0]:>3} : {match.scores[1]:<3}",), 10, "right"),
        Cell((change,), 5, "right"),
    ]
    if width >= _ROOMY:
        cells[3:3] = [
            Cell((" ", _(_REASONS[match.reason]) if match.reason in _REASONS else ""), 11, weight=Weight.DIM)
        ]
        cells.append(Cell((local_time(match.ended)[:10],), 12, "right", Weight.DIM))
    return cells


def _chart(profile: Profile, width: int, rows: int) -> list[Line]:
    if len(profile.history) < 2:
        return []
    times, values = zip(*profile.history, strict=True)
    high = max(values)
    # The lowest rating still gets a bar.
    low = high - max(round((high - min(values)) * (1 + 1 / rows)), _LEAST_SPAN)
    labels = [{0: str(high), rows - 1: str(low)}.get(row, "") for row in range(rows)]
    return [RULE, *bar_chart([(value - low) / (high - low) for value in values], labels, times, width)]
