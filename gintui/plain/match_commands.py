"""The commands that start, list, open and leave matches."""

from gintui.engine.cards import normalize_word
from gintui.engine.errors import N_, GinError
from gintui.plain import reader, score_lines
from gintui.plain.context import Context
from gintui.play.library import OPPONENTS, awaiting, latest_unfinished
from gintui.play.seat import Archive
from gintui.storage.summaries import Damaged, Summary
from gintui.text import game
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, say

_PAGE = 10


async def new(context: Context, rest: str) -> None:
    """What is left out is as it was last chosen."""
    words, (opponent, rules) = normalize_word(rest).split(), await context.library.last_choice()
    opponent = next((word for word in words if word in OPPONENTS), opponent)
    rules = reader.read_rules([word for word in words if word != opponent], rules)
    context.warn_of_loss()
    seat = await context.library.start(opponent, rules)
    await context.library.remember(opponent, rules)
    await context.sit(seat)


async def resume(context: Context, rest: str) -> None:
    if rest:
        await context.resume((await _numbered(context, rest)).id)
    elif context.called_to:
        await context.resume(context.called_to)
    elif match := _to_continue((await context.library.matches()).matches):
        await context.resume(match.id)
    else:
        raise GinError(N_("There is no unfinished match. Type new to start one"))


async def rematch(context: Context) -> None:
    table = context.at_table()
    update = table.update
    if not table.is_over:
        raise GinError(N_("This match is not over yet"))
    if update.view.sheet.fixed_deals or (update.table and update.table.tournament):
        raise GinError(N_("This match has no rematch"))
    if not update.online_id:
        context.warn_of_loss()
        await context.sit(await context.library.start(update.opponent, update.view.rules))
    elif begun := await context.in_club().rematch(update.online_id):
        await context.resume(begun)
    else:
        name = update.names[update.view.opponent]
        context.voice.say(say(_("The rematch begins when {name} accepts."), name=name))


async def matches(context: Context, rest: str) -> None:
    """A page of them, from the given number."""
    damaged = await _list(context)
    total = len(context.listed)
    first = reader.read_number(rest, total) if rest and total else 1
    for number, match in enumerate(context.listed[first - 1 : first - 1 + _PAGE], first):
        context.voice.say(say(_("Match {number}: {match}"), number=number, match=_summary(match)))
    if total >= first + _PAGE:
        context.voice.say(say(_("For more, type matches {number}"), number=first + _PAGE))
    if damaged:
        words = ngettext("{count} save is damaged", "{count} saves are damaged", damaged)
        context.voice.say(say(words, count=damaged))
    context.voice.say(_("Type resume or view, and a number") if total else _("No matches yet"))


async def view(context: Context, rest: str) -> None:
    archive = await context.library.finished_deals((await _numbered(context, rest)).id)
    await context.leave_table()
    context.watch_lobby()
    show_archive(context, archive)
    await prompt(context)


def show_archive(context: Context, archive: Archive) -> None:
    context.archive, names = archive, archive.names
    context.voice.say(say(_("Gin Rummy: {first} against {second}"), first=names[0], second=names[1]))
    context.voice.say_all(score_lines.standing_lines(names, archive.match.sheet))


async def home(context: Context) -> None:
    await context.leave_table()
    context.watch_lobby()
    await prompt(context)


async def prompt(context: Context) -> None:
    """Says what can be done now."""
    if context.table:
        context.table.prompt()
    elif context.archive:
        words = _("Type replay or review, and a deal's number up to {last}. Or type score, or home")
        context.voice.say(say(words, last=len(context.archive.match.deals)))
    else:
        if match := _to_continue((await context.library.matches(quick=True)).matches):
            context.voice.say(say(_("Type resume to continue: {match}"), match=_summary(match)))
        context.voice.say(_("Type new to play the computer, or help for the commands"))
        if context.lobby:
            context.voice.say(_("Type seek to play someone, or lobby for the tables"))


def _to_continue(listed: list[Summary | Damaged]) -> Summary | None:
    waiting = awaiting([match for match in listed if isinstance(match, Summary)])
    return waiting[0] if waiting else latest_unfinished(listed)


def _summary(match: Summary) -> Phrase:
    state = game.match_state(match.names, match.end_reason, match.winner, match.deals)
    parts = match.title, score_lines.amounts_of(match.names, match.scores), state
    return (" · ".join(filter(None, (*parts, _("Your turn") * match.awaits_player))),)


async def _list(context: Context) -> int:
    """Numbers the matches, and returns how many are damaged."""
    while (listing := await context.library.matches()).unread:
        await context.library.read_more()
    context.listed = [match for match in listing.matches if isinstance(match, Summary)]
    return len(listing.matches) - len(context.listed)


async def _numbered(context: Context, typed: str) -> Summary:
    if not context.listed:
        await _list(context)
    if not context.listed:
        raise GinError(N_("No matches yet"))
    return context.listed[reader.read_number(typed, len(context.listed)) - 1]
