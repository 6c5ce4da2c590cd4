"""Helpers for tests of clocks, ratings, chat and tournaments."""

from datetime import UTC, date, datetime
from random import Random

from gintui import Rules
from gintui.bots.levels import LEVELS
from gintui.play import clock
from gintui.play.clock import USUAL
from gintui.play.club.chat import LOBBY, Relation, Say, SetRelation
from gintui.play.club.terms import Terms
from gintui.play.club.tournaments import GetTournament, Plan, Schedule, SetEntered
from gintui.server.db import daily
from gintui.server.tournaments import rounds

LIVE, RATED = Terms(USUAL), Terms(USUAL, is_rated=True)


class Time:
    def __init__(self):
        self.now = datetime(2030, 3, 8, 19, 30, tzinfo=UTC).timestamp()

    def __call__(self):
        return self.now


def plan(**changes):
    usual = {"name": "Friday", "starts": clock.now(), "rounds": 3, "rules": Rules(), "clock": USUAL}
    return Plan(**usual | changes)


async def entered(members, **changes):
    """The first of them organises it. Returns its number."""
    number = await members[0].lobby.ask(Schedule(plan(**changes)))
    for member in members[1:]:
        await member.lobby.ask(SetEntered(number, True))
    return number


async def tables_of(member, number):
    """The latest round's pairings that are matches."""
    return [each for each in (await member.lobby.ask(GetTournament(number))).pairings if each.match_id]


async def play_on(chairs, levels=("casual", "casual"), until=lambda view: view.sheet.is_over):
    """Bots choose the moves of both seats."""
    while not until((await chairs[0].look()).view):
        for chair, level in zip(chairs, levels, strict=True):
            view = (await chair.look()).view
            if view.decision:
                await chair.play(LEVELS[level].choose(view, Random(0)))
            elif view.result and not until(view):
                await chair.go_on()


async def fill_the_clubs_tables(club, ann, bob):
    """With a third member, and one match."""
    await ann.lobby.load()
    await ann.lobby.ask(Say(LOBBY, "Hello, all"))
    await bob.lobby.ask(SetRelation("ann", Relation.MUTED))
    members = {each.account.name: each for each in (ann, bob, await club.enter("cy"))}
    await rounds.begin_round(club.database, number := await entered([*members.values()], is_rated=True))
    (table,) = await tables_of(ann, number)
    await members[table.names[0]].library.resign(table.match_id, 0)
    club.at_once(daily.add_unless_known, date(2030, 3, 8), ann.account.id, 1, 12)
