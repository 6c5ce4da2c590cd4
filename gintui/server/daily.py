"""The club's daily deals: their secret seeds, and the ranking of first attempts."""

import hmac
import secrets
from datetime import date, datetime

from gintui.engine.errors import N_, GinError
from gintui.engine.shuffle import SEED_BYTES
from gintui.play.clock import now
from gintui.play.club.daily import DailyScore, ReportDaily
from gintui.server.db import accounts, daily, documents, server_values
from gintui.server.db.database import Transaction
from gintui.server.documents import study_save_name
from gintui.storage.load_match import decode
from gintui.study.daily import DEALS, deal_key

# Otherwise a member could look at the cards as a guest first.
_ONLY_MEMBERS = N_("The club's daily deals are for members")
_MOST_POINTS = 10_000


def utc_offset() -> int:
    offset = datetime.fromtimestamp(now()).astimezone().utcoffset()
    return int(offset.total_seconds()) if offset else 0


def seed_for(tx: Transaction, account: int, day: date, number: int) -> bytes:
    accounts.member(tx, account, _ONLY_MEMBERS)
    if day != date.fromtimestamp(now()) or not 1 <= number <= DEALS:
        raise GinError(N_("That is not one of today's deals"))
    return _seed(tx, day, number)


def record(tx: Transaction, account: int, report: ReportDaily) -> None:
    """A deal has one save for each account, which can only be played on, so it is the first attempt."""
    day, number = report.day, report.number
    if abs(report.masters_points) > _MOST_POINTS or not 1 <= number <= DEALS:
        raise GinError(N_("That is not one of today's deals"))
    if data := documents.read(tx, account, study_save_name(deal_key(day, number))):
        saved = decode(data)
        if saved.details.seed == _seed(tx, day, number) and (results := saved.match.sheet.results):
            daily.add_unless_known(tx, day, account, number, results[0].points_for(0) - report.masters_points)


def ranking(tx: Transaction, day: date) -> list[DailyScore]:
    totals = sorted(daily.totals(tx, day, DEALS), key=lambda each: (-each[1], each[0].casefold()))
    ranks: dict[int, int] = {}
    return [
        DailyScore(ranks.setdefault(score, place), name, score)
        for place, (name, score) in enumerate(totals, 1)
    ]


def _seed(tx: Transaction, day: date, number: int) -> bytes:
    """One-way, so a deal's seed tells nothing of any other."""
    if not (secret := server_values.get(tx, server_values.DAILY_SECRET)):
        server_values.put(tx, server_values.DAILY_SECRET, secret := secrets.token_bytes(SEED_BYTES))
    return hmac.digest(secret, deal_key(day, number).encode(), "sha256")
