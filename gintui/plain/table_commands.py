"""The commands at a table: its moves, and questions about it."""

from dataclasses import replace
from functools import partial

from gintui.engine.cards import normalize_word, without
from gintui.engine.errors import N_, GinError, IllegalMove, Refusal
from gintui.engine.hands import parse_hand
from gintui.engine.moves import Move, Verb
from gintui.engine.solver import best_melds
from gintui.plain import deal_lines, reader
from gintui.plain.context import Context
from gintui.play.seat import HUMAN, NO_HINTS, AskForHint, GoOn, Play, Resign
from gintui.text.i18n import _
from gintui.text.phrases import say
from gintui.text.rule_names import rules_label
from gintui.text.rules_help import rules_explained


async def play(move: Move, context: Context) -> None:
    table = context.at_table()
    table.decision().check(move)
    await table.play(move)


async def discard(context: Context, rest: str) -> None:
    decision = context.at_table().decision()
    decision.check_verb(Verb.DISCARD)
    move = Move(Verb.DISCARD, reader.read_card(rest))
    await _play_or_ask(context, move, _("You have gin. Discard anyway?") * decision.has_gin())


async def knock(context: Context, rest: str) -> None:
    decision = context.at_table().decision()
    decision.check_verb(Verb.KNOCK)
    card, melds = reader.read_knock(rest)
    if card and card not in decision.hand:
        raise IllegalMove(Refusal.NOT_HELD, card=card)
    move = decision.best_knock(card)
    move = move if melds is None else replace(move, melds=melds)
    forgoes_gin = decision.has_gin() and decision.shown(move).deadwood > 0
    forgoes = forgoes_gin or (decision.big_gin_pays() and card is not None)
    await _play_or_ask(context, move, _("You could do better. Knock anyway?") * forgoes)


async def defend(context: Context, rest: str) -> None:
    best = context.at_table().decision().best_defence()
    await play(Move(Verb.DEFEND, None, *reader.read_defence(rest)) if rest else best, context)


async def lay_off(context: Context, rest: str) -> None:
    decision = context.at_table().decision()
    decision.check_verb(Verb.DEFEND)
    is_none = normalize_word(rest) == "none"
    if not (cards := () if is_none else parse_hand(rest)) and not is_none:
        raise GinError(N_("Name the cards to lay off, or type layoff none"))
    await play(Move(Verb.DEFEND, None, best_melds(without(decision.hand, *cards)).melds, cards), context)


async def next_deal(context: Context) -> None:
    table = context.at_table()
    if table.is_over:
        raise IllegalMove(Refusal.MATCH_IS_OVER)
    if not table.update.view.result:
        raise GinError(N_("This deal is not over yet"))
    await table.send(GoOn(table.update.revision))


async def hand(context: Context) -> None:
    context.voice.say_all(deal_lines.own_hand_lines(context.at_table().update.view))


async def suits(context: Context) -> None:
    context.voice.say_all(deal_lines.suit_lines(context.at_table().update.view))


async def describe_table(context: Context) -> None:
    context.voice.say_all(deal_lines.table_lines(context.at_table().update.view))
    context.at_table().prompt()


async def rules(context: Context) -> None:
    played = context.table.update.view.rules if context.table else (await context.library.last_choice())[1]
    context.voice.say(rules_label(played))
    context.voice.say_all((heading, ": ", *words) for heading, words in rules_explained(played))


async def hint(context: Context) -> None:
    from gintui.review import coach, messages, reasons

    table = context.at_table()
    if table.update.opponent == HUMAN:
        raise GinError(NO_HINTS)
    table.decision()
    await table.send(AskForHint(table.update.revision))
    # The hint is given only once its use has been saved.
    if (update := table.update).hinted:
        advice = await coach.hint(update.view)
        context.voice.say(say(_("Best: {move}."), move=messages.move_name(advice.best)))
        context.voice.say_all(reasons.sentences(advice, update.names[update.view.opponent]))


async def resign(context: Context) -> None:
    table = context.at_table()
    if table.is_over:
        raise IllegalMove(Refusal.MATCH_IS_OVER)
    seat = table.update.view.seat
    question = say(_("Resign, so that {name} wins the match?"), name=table.update.names[1 - seat])
    context.ask(question, partial(table.send, Resign(seat)))


async def _play_or_ask(context: Context, move: Move, question: str) -> None:
    """`question` is empty unless the move is probably a slip."""
    table = context.at_table()
    table.decision().check(move)
    if question:
        context.ask(question, partial(table.send, Play(table.update.revision, move)))
    else:
        await table.play(move)
