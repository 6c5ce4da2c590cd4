"""Answers a player's queries about the club: seeking, chat, records, tournaments and the daily deals."""

from gintui.play.club import chat, members
from gintui.play.club import daily as daily_queries
from gintui.play.club import tournaments as tournament_queries
from gintui.play.club.tournaments import Tournament
from gintui.play.lobby import GetLastTable, Seek
from gintui.server import daily
from gintui.server.db import tournaments
from gintui.server.db.database import Transaction
from gintui.server.lobby import challenges, seeks
from gintui.server.lobby.presence import ConnectedPlayer
from gintui.server.ratings import records
from gintui.server.rpc import protocol as calls
from gintui.server.services import Services
from gintui.server.tournaments import organising

_MOST_MEMBERS, _MOST_PAST_TOURNAMENTS = 1000, 30


async def answer_club_query(services: Services, player: ConnectedPlayer, query: calls.ClubQuery) -> object:
    read, write, account = services.database.read, services.database.write, player.account
    match query:
        case Seek(is_seeking):
            await write(seeks.seek, account, is_seeking, services.quota)
        case GetLastTable():
            return await read(challenges.last_table, account)
        case chat.Say(room, text, is_phrase):
            await services.chat.say(player, room, text, is_phrase)
        case chat.SetRelation(name, relation):
            await services.chat.set_relation(player, name, relation)
        case members.GetLeaderboard():
            return (await read(records.leaderboard))[:_MOST_MEMBERS]
        case members.GetProfile(name):
            return await read(records.profile, name, account)
        case tournament_queries.ListTournaments():
            return await read(_listed_tournaments)
        case tournament_queries.GetTournament(number, round):
            return await services.reports.get(number, round)
        case tournament_queries.Schedule(plan):
            return await write(organising.schedule, plan, account)
        case tournament_queries.SetEntered(number, is_entered):
            await write(organising.set_entered, number, account, is_entered)
        case tournament_queries.CancelTournament(number):
            await write(organising.call_off, number, account)
        case daily_queries.GetDailySeed(day, number):
            return await write(daily.seed_for, account, day, number)
        case daily_queries.ReportDaily():
            await write(daily.record, account, query)
        case daily_queries.GetDailyRanking(day):
            return (await read(daily.ranking, day))[:_MOST_MEMBERS]
    return None


def _listed_tournaments(tx: Transaction) -> list[Tournament]:
    return [*tournaments.still_open(tx), *tournaments.over(tx, _MOST_PAST_TOURNAMENTS)]
