"""Runs the app once in the fork server, so that the players share its imports and caches."""

import asyncio
import os
import tempfile
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from random import Random

from textual.pilot import Pilot

from gintui.bots.levels import DEFAULT_LEVEL, LEVELS
from gintui.engine.cards import DECK
from gintui.engine.errors import GinError
from gintui.engine.rules import Rules
from gintui.engine.shuffle import seed_from_number
from gintui.play.local_library import LocalLibrary
from gintui.play.pace import PACES
from gintui.server.client.library import MATCH_LIST
from gintui.server.rpc.framing import decoder_for
from gintui.server.rpc.protocol import ToPlayer
from gintui.storage.folders import Folders
from gintui.ui import routes
from gintui.ui.app import GinApp
from gintui.ui.cards.faces import draw_face
from gintui.ui.drawing.canvas import Canvas
from gintui.ui.drawing.look import Colour
from gintui.ui.drawing.sizes import SIZES
from gintui.ui.table.screen import TableScreen

_USUAL_WIDTH, _USUAL_HEIGHT = 80, 24


def warm_up() -> None:
    routes.import_all()
    # Missing weights are reported to a player who chooses that bot.
    with suppress(GinError):
        for level in LEVELS.values():
            level.prepare()
    for module in ("gintui.study.analysis", "gintui.review.deal_review", "wcwidth"):
        import_module(module)
    for kind in (ToPlayer, MATCH_LIST):
        decoder_for(kind)
    os.environ["TERM"] = "xterm-256color"
    with tempfile.TemporaryDirectory() as folder:
        library = LocalLibrary(Folders(Path(folder), Path(folder)))
        seat = library.new_match(DEFAULT_LEVEL, Rules(), seed_from_number(1))
        app = GinApp(library, pace=PACES["instant"], seat=seat)

        async def play(_pilot: Pilot[object]) -> None:
            table = app.screen
            assert isinstance(table, TableScreen)
            while table.update.view.knocker is None and not table.update.view.result:
                if table.update.view.decision and not table.pending_move():
                    table.action_choose(1)
                    app.redraw()
                    table.play(LEVELS[DEFAULT_LEVEL].choose(table.update.view, Random(0)))
                await asyncio.sleep(0.001)
            await app.go_home()
            _draw_every_face(Canvas(_USUAL_WIDTH, _USUAL_HEIGHT, Colour.FELT, app.look))
            app.exit()

        app.run(headless=True, size=(_USUAL_WIDTH, _USUAL_HEIGHT), auto_pilot=play)
    del os.environ["TERM"]


def _draw_every_face(canvas: Canvas) -> None:
    size = next(size for size in SIZES if size.hand_width <= canvas.width)
    for card, face, covered in product(DECK, (Colour.FACE, Colour.CHOSEN_FACE), (0, 1)):
        draw_face(canvas, 0, 0, size, card, face, covered)
