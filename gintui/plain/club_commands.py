"""The commands of a server: finding an opponent, chat, and the player's key."""

import re

from gintui.engine.cards import normalize_word
from gintui.engine.errors import N_, GinError
from gintui.engine.rules import Rules
from gintui.plain import match_commands, reader
from gintui.plain.clock import clock_words, control_words, terms_lines
from gintui.plain.context import Context
from gintui.plain.deal_lines import Lines
from gintui.plain.speech import listed, spelt
from gintui.play.clock import TIME_CONTROLS, USUAL
from gintui.play.club.chat import LOBBY, PHRASES, ChatLine, Relation, Say, SetRelation
from gintui.play.club.terms import Terms
from gintui.play.club.wording import said
from gintui.play.lobby import Challenge, FindTable, Lobby, LobbyState, Seek
from gintui.play.seat import Resign
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, say
from gintui.text.rule_names import preset_summary, rules_label

CLOCKS = dict(zip(("fast", "normal", "slow", "day", "days", "week"), TIME_CONTROLS, strict=True))
_FLAGS = ("code", "rated", "private")
_MOST_NAMED, _CHAT_LINES, _SHORTEST_CODE = 20, 10, 6


async def lobby(context: Context) -> None:
    state, own_name = await _state(context), context.in_club().name
    count = len(state.players)
    context.voice.say(say(ngettext("{count} other on", "{count} others on", count), count=count))
    if state.players:
        context.voice.say(listed(*(player.name for player in state.players[:_MOST_NAMED])))
    for table in state.challenges:
        terms = control_words(table.terms.clock)
        context.voice.say((*table_title(table, own_name), " · ", rules_label(table.rules), " · ", *terms))
    others = any(table.host != own_name for table in state.challenges)
    context.voice.say(_("Type join and a table's number") if others else _("Type open to open a table"))


async def seek(context: Context, rest: str) -> None:
    if (word := normalize_word(rest)) not in ("", "off"):
        raise GinError(N_("Type seek, or seek off"))
    await context.in_club().ask(Seek(not word))
    if word:
        context.voice.say(_("You have stopped looking"))
        return
    context.voice.say(_("Looking for an opponent…"))
    context.voice.say_all(_offer_lines(Rules(), Terms(USUAL, not context.in_club().welcome.is_guest)))
    context.voice.say(_("You are called when someone comes."))


async def open_table(context: Context, rest: str, invited: str | None = None) -> None:
    words, club = normalize_word(rest).split(), context.in_club()
    rules = reader.read_rules([word for word in words if word not in (*CLOCKS, *_FLAGS)], Rules())
    control = next((CLOCKS[word] for word in words if word in CLOCKS), None)
    terms = Terms(control, is_rated="rated" in words, is_public="private" not in words)
    await club.open_challenge(rules, "code" in words and not invited, invited, terms)
    own = [table for table in (await _state(context)).challenges if table.host == club.name]
    context.voice.say_all(table_title(table, club.name) for table in own[-1:])
    context.voice.say_all(_offer_lines(rules, terms))
    context.voice.say(_("You are called when someone comes."))


async def invite(context: Context, rest: str) -> None:
    """A name may have spaces, so a colon ends it."""
    name, *choices = re.split("[:：]", rest, maxsplit=1)
    await open_table(context, "".join(choices), _name(name))


async def join(context: Context, rest: str) -> None:
    club = context.in_club()
    # A code may be all digits too.
    numbers = [str(table.number) for table in (await _state(context)).challenges]
    code = rest if len(rest) >= _SHORTEST_CODE and rest not in numbers else None
    table = await club.ask(FindTable(code)) if code else await _numbered(context, rest, own=False)

    async def sit() -> None:
        await context.resume(await club.join(code or table.number))

    context.voice.say(table_title(table, club.name))
    context.voice.say_all(_offer_lines(table.rules, table.terms))
    context.ask(_("Join this table?"), sit)


async def close(context: Context, rest: str) -> None:
    club, table = context.in_club(), await _numbered(context, rest, own=True)
    await club.close_challenge(table.number)
    context.voice.say(say(_("Table {number} is closed"), number=table.number))


async def clock(context: Context) -> None:
    context.voice.say(clock_words(context.at_table().update) or _("There is no clock."))


async def claim(context: Context) -> None:
    table = context.at_table()
    if not table.update.claimable:
        raise GinError(N_("This match cannot be claimed now"))
    await table.send(Resign(table.update.view.opponent))


async def talk(context: Context, rest: str) -> None:
    """A phrase is sent by its key, so that each player hears it in their own language."""
    club, typed = context.in_club(), normalize_word(rest)
    if not rest:
        phrases = listed(*map(_, PHRASES.values()))
        raise GinError(N_("Type say and a message, or one of these phrases: {phrases}"), phrases=phrases)
    if context.table and not context.table.update.online_id:
        raise GinError(N_("Nobody is here to hear it. Type home to talk in the lobby"))
    keys = (key for key, words in PHRASES.items() if typed in (key, words.lower(), normalize_word(_(words))))
    phrase = next(keys, None)
    await club.ask(Say(room(context), phrase or rest, is_phrase=phrase is not None))


async def chat(context: Context) -> None:
    lines = context.in_club().chat(room(context))[-_CHAT_LINES:]
    for line in lines:
        context.voice.quote(chat_line(line))
    if not lines:
        context.voice.say(_("Nobody has said anything here yet."))


async def mute(context: Context, rest: str) -> None:
    await context.in_club().ask(SetRelation(_name(rest), Relation.MUTED))
    context.voice.say(say(_("{name} is muted"), name=rest))


async def unmute(context: Context, rest: str) -> None:
    await context.in_club().ask(SetRelation(_name(rest), None))
    context.voice.say(say(_("{name} is no longer muted or blocked"), name=rest))


async def link(context: Context, rest: str) -> None:
    if rest:
        await context.in_club().link(rest)
    else:
        code = await context.in_club().link_code()
        context.voice.say(say(_("On your other computer, type link {code}"), code=spelt(code)))


async def anew(context: Context) -> None:
    await context.in_club().start_anew()
    context.voice.say(say(_("You are {name}"), name=context.in_club().name))
    await match_commands.prompt(context)


def room(context: Context) -> str:
    return (context.table.update.online_id or "") if context.table else LOBBY


def chat_line(line: ChatLine) -> str:
    """The speaker comes first, so that no message can pass for the game's own words."""
    return _("{name} says: {text}").format(name=line.name, text=said(line))


def table_title(table: Challenge, own_name: str) -> Phrase:
    if table.host != own_name:
        offer = _("{name} offers a rematch") if table.is_rematch else _("{name} invites you to a match")
        title = say(offer if table.invited else _("{name}'s table"), name=table.host)
    elif table.invited:
        title = say(_("{name} is invited"), name=table.invited)
    elif table.code:
        title = say(_("Yours, with the code {code}"), code=spelt(table.code))
    else:
        title = (_("Yours, for anyone"),)
    return say(_("Table {number}: {title}"), number=table.number, title=title)


def greeting_lines(club: Lobby) -> Lines:
    welcome = club.welcome
    yield from (welcome.server_name, welcome.message, say(_("You are {name}"), name=club.name))
    if welcome.is_guest:
        yield _("You are a guest, so your matches will not be kept.")


def _offer_lines(rules: Rules, terms: Terms) -> Lines:
    yield from terms_lines(terms)
    yield _("Anyone may watch") * terms.is_public
    yield say(_("Rules: {rules}"), rules=rules_label(rules))
    yield preset_summary(rules.preset) * (rules == Rules(rules.preset))


def _name(typed: str) -> str:
    if not typed.strip():
        raise GinError(N_("Give the player's name too"))
    return typed.strip()


async def _state(context: Context) -> LobbyState:
    """At a table the lobby is not kept up to date."""
    await context.in_club().load()
    state = context.in_club().state
    context.watch_lobby()
    return state


async def _numbered(context: Context, typed: str, own: bool) -> Challenge:
    """One to close if `own`, or else one to join. With no number, the only invitation or table."""
    name, tables = context.in_club().name, (await _state(context)).challenges
    found = [
        table for table in tables if (name in (table.host, table.invited) if own else table.host != name)
    ]
    if typed:
        found = [table for table in found if str(table.number) == normalize_word(typed)]
    elif not own:
        found = [table for table in found if table.invited] or found
    if len(found) != 1:
        raise GinError(N_("Give a table's number. Type lobby for the list"))
    return found[0]
