"""The leaderboard and a member's profile, as another member may see them."""

from collections.abc import Sequence

from gintui.engine.scoring import Pair
from gintui.play.club.members import PastMatch, Profile, Ranked
from gintui.server.db import accounts, chat, matches, ratings, seats, sessions, terms
from gintui.server.db.database import Transaction
from gintui.server.db.matches import MatchResult

_MOST_RESULTS = 100


def leaderboard(tx: Transaction) -> list[Ranked]:
    """The established ratings, then the provisional ones, and then the members who have none."""
    rated = [(row, row.skill.rating if row.skill else None) for row in ratings.members(tx)]
    rated.sort(
        key=lambda each: (
            not each[1],
            each[1] and (each[1].is_provisional, -each[1].value),
            each[0].name.casefold(),
        )
    )
    ranks: dict[int, int] = {}
    board = []
    for place, (row, rating) in enumerate(rated, 1):
        rank = ranks.setdefault(rating.value, place) if rating and not rating.is_provisional else None
        board.append(Ranked(row.name, rank, rating, row.matches, row.loss_per_deal, row.is_online))
    return board


def profile(tx: Transaction, name: str, reader: int) -> Profile:
    account = accounts.active(tx, accounts.named(tx, name).id)
    session = sessions.of_account(tx, account.id)
    guest = Ranked(account.name, None, None, 0, None, session is not None)
    member = next((each for each in leaderboard(tx) if each.name == account.name), guest)
    own_seats, readers = seats.refereed(tx, account.id), seats.refereed(tx, reader)
    changes = {each.match: each for each in ratings.history(tx, account.id)}
    # Others are not told of a private casual match, nor of a duplicate round's scores before it ends.
    results = [
        each
        for each in matches.results(tx, account.id)
        if (each.is_public or each.is_rated or each.id in readers) and not each.is_closed
    ]
    between = [each for each in results if each.id in readers and reader != account.id]
    latest = []
    for result in reversed(results[-_MOST_RESULTS:]):
        seat, change = own_seats[result.id], changes.get(result.id)
        latest.append(
            PastMatch(
                result.id,
                accounts.as_time(result.ended),
                result.names[1 - seat],
                (result.scores[seat], result.scores[1 - seat]),
                None if result.winner is None else result.winner == seat,
                result.reason,
                change.change if change else None,
                can_replay=result.is_public and result.is_kept and (result.deals > 1 or any(result.scores)),
            )
        )
    playing = session.match if session and session.is_playing else None
    return Profile(
        member,
        tuple((accounts.as_time(each.made), each.value) for each in changes.values()),
        _won_and_lost(results, own_seats),
        _won_and_lost(between, readers),
        tuple(latest),
        chat.relations_of(tx, reader).get(account.id),
        playing if playing and terms.of_match(tx, playing)[0].is_public else None,
    )


def _won_and_lost(results: Sequence[MatchResult], own_seats: dict[str, int]) -> Pair[int]:
    wins = [each.winner == own_seats[each.id] for each in results if each.winner is not None]
    return sum(wins), len(wins) - sum(wins)
