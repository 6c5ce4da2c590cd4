"""Every command, declared once for the reader and the help, and the few that work anywhere."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple

from gintui.engine.cards import normalize_word
from gintui.engine.errors import N_, GinError
from gintui.engine.moves import DRAW, PASS, TAKE
from gintui.plain import club_commands as club
from gintui.plain import history_commands as history
from gintui.plain import match_commands as matches
from gintui.plain import table_commands as table
from gintui.plain.context import Context
from gintui.plain.reader import read_command
from gintui.plain.speech import listed
from gintui.play.library import has_online_match_in_play
from gintui.storage.settings import language_for
from gintui.text.i18n import _, set_language
from gintui.text.phrases import printable


class Command(NamedTuple):
    summary: str
    alone: Callable[[Context], Awaitable[None]] | None = None
    with_rest: Callable[[Context, str], Awaitable[None]] | None = None
    """For a command that reads the rest of its line."""


async def run_line(context: Context, line: str) -> None:
    """Raises a `GinError` if the line is refused."""
    known = commands_for(context)
    context.voice.begin_answer()
    asked = context.on_yes
    is_no = asked and normalize_word(printable(line)) == "n"
    if not (typed := read_command("no" if is_no else line, known)):
        await (_again(context) if asked else matches.prompt(context))
        return
    command = known[typed.name]
    if command.with_rest:
        await command.with_rest(context, typed.rest)
    elif command.alone and not typed.rest:
        await command.alone(context)
    else:
        raise GinError(N_("Type {command} with nothing after it"), command=typed.name)
    # A question lapses at the next command, so that a late "yes" cannot resign a match.
    if context.on_yes is asked and typed.name != "again":
        context.on_yes = None


def commands_for(context: Context) -> Mapping[str, Command]:
    return {name: command for group in _groups(context).values() for name, command in group.items()}


def _groups(context: Context) -> Mapping[str, Mapping[str, Command]]:
    return {heading: group for heading, group in GROUPS.items() if context.lobby or group is not _CLUB}


async def _help(context: Context, rest: str) -> None:
    known = commands_for(context)
    if typed := read_command(rest, known):
        context.voice.say(f"{typed.name}: {_(known[typed.name].summary)}")
        return
    for heading, group in _groups(context).items():
        context.voice.say(f"{_(heading)}: {listed(*group)}")
    context.voice.say(
        _("Type help and a command to hear what it does. The first letters of a command are enough"),
        _("Name a card in words or letters: discard king of clubs, or D, a space, and K C"),
    )


async def _again(context: Context) -> None:
    context.voice.repeat()


async def _answer(is_yes: bool, context: Context) -> None:
    action, context.on_yes = context.on_yes, None
    if not action:
        raise GinError(N_("There is no question to answer"))
    await (action() if is_yes else matches.prompt(context))


async def _set(context: Context, rest: str) -> None:
    typed, _space, value = rest.partition(" ")
    if not (key := normalize_word(typed)) or not value:
        raise GinError(N_("Give a setting and its value, as in set plain off"))
    switch = {"on": "true", "off": "false"}.get(normalize_word(value)) if key != "name" else None
    try:
        await context.library.change_setting(key, switch or value.strip())
    finally:
        if key == "language":
            set_language(language_for(context.library.settings, None, context.voice.ascii_only))
    context.voice.say(_("Saved. It applies from the next start") if key == "plain" else _("Saved"))


async def _quit(context: Context) -> None:
    async def leave() -> None:
        context.has_quit = True

    is_guest = context.lobby and context.lobby.welcome.is_guest
    if is_guest and has_online_match_in_play((await context.library.matches(quick=True)).matches):
        context.ask(_("A guest who quits loses the match. Quit anyway?"), leave)
    else:
        await leave()


_MOVES = {
    "draw": Command(N_("Draw from the stock"), partial(table.play, DRAW)),
    "take": Command(N_("Take the upcard"), partial(table.play, TAKE)),
    "pass": Command(N_("Pass the upcard that is on offer"), partial(table.play, PASS)),
    "discard": Command(N_("Discard the card that you name"), None, table.discard),
    "knock": Command(
        N_("Knock with the best melds. You may name the discard, and after a colon your own melds"),
        None,
        table.knock,
    ),
    "defend": Command(
        N_("Show the best defence. You may name your own melds, and after a plus the cards to lay off"),
        None,
        table.defend,
    ),
    "layoff": Command(N_("Defend, laying off the cards that you name, or none"), None, table.lay_off),
    "next": Command(N_("Go on to the next deal"), table.next_deal),
    "resign": Command(N_("Resign the match"), table.resign),
}
_QUESTIONS = {
    "hand": Command(N_("Your melds, loose cards and deadwood"), table.hand),
    "suits": Command(N_("Your hand, suit by suit"), table.suits),
    "table": Command(N_("The upcard, the stock, the knock limit and whose turn it is"), table.describe_table),
    "score": Command(N_("Score sheet"), history.score),
    "hint": Command(N_("The coach's best move, and why"), table.hint),
    "rules": Command(N_("The rules of this match"), table.rules),
    "replay": Command(
        N_("Every move of a deal. Give its number, and a turn's number too for the hands after that turn"),
        None,
        history.replay,
    ),
    "review": Command(
        N_("The coach's review of the last deal, or of the one you number"), None, history.review
    ),
}
_MATCHES = {
    "new": Command(
        N_(
            "Start a match. You may add beginner, casual, expert, master or human, and rules such as oklahoma"
        ),
        None,
        matches.new,
    ),
    "resume": Command(N_("Go back to the latest match, or to the one you number"), None, matches.resume),
    "rematch": Command(N_("Play the same opponent again"), matches.rematch),
    "matches": Command(N_("List your matches, with their numbers"), None, matches.matches),
    "view": Command(
        N_("Open the match that you number, for its score, replay and review"), None, matches.view
    ),
    "home": Command(N_("Leave the table. The match is kept"), matches.home),
}
_CLUB = {
    "seek": Command(N_("Wait for an opponent near your rating. Seek off stops waiting"), None, club.seek),
    "lobby": Command(N_("Who is on, and the tables and invitations"), club.lobby),
    "open": Command(
        N_(
            "Open a table. You may add code, rated, private, rules,"
            " and a clock: fast, normal, slow, day, days or week"
        ),
        None,
        club.open_table,
    ),
    "invite": Command(N_("Invite a player by name. After a colon, add what open takes"), None, club.invite),
    "join": Command(N_("Hear a table's terms and join it. Give its number or code"), None, club.join),
    "close": Command(N_("Withdraw your table, or decline an invitation. Give its number"), None, club.close),
    "clock": Command(N_("The time that is left"), club.clock),
    "claim": Command(N_("Claim the match"), club.claim),
    "say": Command(N_("Send a message or a phrase. Alone, it lists the phrases"), None, club.talk),
    "chat": Command(N_("The last messages"), club.chat),
    "mute": Command(N_("Stop hearing the player that you name"), None, club.mute),
    "unmute": Command(N_("Hear that player again"), None, club.unmute),
    "link": Command(
        N_("Get a code for another computer, or give one to link this computer"), None, club.link
    ),
    "anew": Command(N_("Keep a new account, if its name was taken"), club.anew),
}
_ANYWHERE = {
    "again": Command(N_("Repeat what was last said"), _again),
    "yes": Command(N_("Answer a question"), partial(_answer, True)),
    "no": Command(N_("Answer a question"), partial(_answer, False)),
    "set": Command(N_("Change a setting. Set plain off brings back the full screen"), None, _set),
    "help": Command(N_("List the commands, or explain one"), None, _help),
    "quit": Command(N_("Every move is saved. Leave any time."), _quit),
}
GROUPS = {
    N_("Moves"): _MOVES,
    N_("Questions"): _QUESTIONS,
    N_("Matches"): _MATCHES,
    N_("Other players"): _CLUB,
    N_("Anywhere"): _ANYWHERE,
}
