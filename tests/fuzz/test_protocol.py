import json
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from gintui import GinError, Rules
from gintui.bots.levels import ARENA_LEVELS
from gintui.engine.cards import DECK
from gintui.engine.moves import parse_move
from gintui.engine.rules import PRESETS, RULE_KEYS
from gintui.play.arena.protocol import Forfeit, read_reply, read_request, write_request
from tests.fuzz.damage import spoiled_json
from tests.fuzz.outcomes import attempt, fuzz
from tests.support.matches import dealt, drawing_on, random_move, random_positions

POSITIONS = [
    *random_positions(Rules("hollywood", big_gin_bonus=31), Random(2), most_deals=2),
    drawing_on(dealt(fiftieth_card=True).apply("pass").apply("pass"), until_stock=2),
]
OPEN = [match.view(match.turn) for match in POSITIONS if match.turn is not None]
VIEWS = [*OPEN[::7], *(view for view in OPEN if view.knock), OPEN[-1]]
WORDS = [
    *(*RULE_KEYS, *PRESETS, "games", "move", "error", "pass", "take", "draw", "knock", "biggin", "defend"),
    *(f"{verb} {card}" for verb in ("draw", "discard", "knock") for card in DECK[::7]),
]


@fuzz(200)
@given(
    spoiled_json([json.loads(write_request(view)) for view in VIEWS], WORDS),
    st.sampled_from(list(ARENA_LEVELS.values())),
)
def test_requests(line, level):
    if view := attempt(read_request, line, refusal=GinError):
        assert write_request(read_request(write_request(view))) == write_request(view)
        view.decision.check(level.choose(view, Random(0)))


@fuzz(120)
@given(st.sampled_from(VIEWS), st.data())
def test_replies(view, data):
    reply = {"move": str(random_move(view, Random(0))), "error": None}
    line = data.draw(spoiled_json([reply], WORDS))
    if move := attempt(read_reply, line, view, refusal=Forfeit):
        view.decision.check(move)
        assert parse_move(json.loads(line.decode("utf-8-sig", "replace"), parse_int=str)["move"]) == move
