"""The reference cases, computed by an independent brute-force referee."""

import csv
import json

import pytest

from tests.support.commands import run_here, run_in_subprocess
from tests.support.matches import CASES

EXPECTED = json.loads((CASES / "matches.expected.json").read_text())
WORDS = {
    "only the upcard is on offer": "Only the upcard is on offer",
    "must draw from the stock": "draw from the stock",
    "passing ends with the first take": "Only the first upcard can be passed",
    "that card was just taken": "7♦ was just taken",
    "that card is not in the hand": "K♠ is not in the hand",
    "11 is over the limit": "Deadwood of 11 is too much",
    "the ace is low": "the ace is low",
    "a card is in two melds": "7♦ is used twice",
    "no layoffs against gin": "Nothing can be laid off against gin",
    "2C 3C is deadwood, not a meld": "4♣ fits none of the knocker's melds",
    "2D needs 3D first": "2♦ fits none of the knocker's melds",
    "the deal is over": "The deal is over",
    "the match is over": "The match is over",
    "the loser deals": "Seat 1 must deal",
    "a card is in the deck twice": "A♣ is in the deck twice",
}


def test_every_match_has_its_answer():
    assert sorted(EXPECTED) == sorted(path.name for path in (CASES / "matches").iterdir())
    assert len(EXPECTED) == 36


@pytest.mark.parametrize("name", EXPECTED)
def test_match(name, capsys):
    expected = dict(EXPECTED[name])
    why = expected.pop("why", None)
    ran = run_here(capsys, "check", "--json", CASES / "matches" / name)
    (report,) = ran.objects
    assert {key: report[key] for key in expected} == expected
    assert ran.status == (0 if expected["ok"] else 1)
    assert why is None or WORDS[why] in report["error"]


def test_hands():
    with (CASES / "hands.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    answers = run_in_subprocess(
        "solve", "--json", "-", stdin="\n".join(row["hand"] for row in rows).encode()
    ).objects
    assert len(rows) == 160
    assert [answer["deadwood"] for answer in answers] == [int(row["deadwood"]) for row in rows]
