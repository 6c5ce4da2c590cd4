"""What the monkey sees of a running app. All that it knows of the screens' insides is here."""

import asyncio
import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from msgspec import Struct

from gintui.engine.moves import Verb, parse_move
from gintui.play import lesson
from gintui.play.local_library import LocalLibrary
from gintui.play.seat import Update
from gintui.storage.settings import language_for
from gintui.ui import routes
from gintui.ui.input import controls
from gintui.ui.toolkit.frame import is_too_small
from gintui.ui.toolkit.menu import Entry
from gintui.ui.toolkit.screen import BaseScreen
from tests.support.matches import random_move

TABLE, REVIEW = "TableScreen", "ReviewScreen"
FIRST_SCREENS = ("HomeScreen", "NameTakenScreen")
SHOWING_A_HAND = ("KnockScreen", "DefenceScreen")
TAKING_TEXT = "TextScreen"


class Position(Struct, frozen=True):
    """A match as a screen has shown it."""

    seat: int
    deal: int
    first_upcard: str
    events: tuple[str, ...]
    resigned: bool
    deal_over: bool
    match_over: bool
    is_kept: bool
    preset: str
    opponent: str

    @property
    def progress(self):
        return self.deal, len(self.events), self.resigned


class Observation(Struct, frozen=True):
    screen: str
    size: tuple[int, int]
    cramped: bool
    language: str
    theme: str
    keys: list[str]
    """Those that this screen binds, other than for quitting."""
    targets: list[tuple[int, int, int, int]]
    actions: dict[str, tuple[int, int]]
    """Where to click for each."""
    position: Position | None
    next_move: list[str | tuple[int, int]]
    """Keys and clicks that take the match a step on."""


class Probe:
    def __init__(self, app, on_shown):
        self.app, self._on_shown = app, on_shown
        self._update = self._position = None
        send = app.send_to_terminal

        def send_and_note(canvas):
            send(canvas)
            self._note_position()

        app.send_to_terminal = send_and_note

    def look(self):
        app, screen = self.app, self.app.screen
        settings, targets = app.library.settings, list(_targets(app))
        self._note_position()
        return Observation(
            screen=type(screen).__name__,
            size=tuple(app.size),
            cramped=is_too_small(app.size),
            language=language_for(settings, None, False),
            theme=settings.theme,
            keys=[key for control in screen.CONTROLS for key in _keys_of(control, settings.keys)[:4]],
            targets=[tuple(region) for region, target in targets if _action_name(target) != "quit"],
            actions={_action_name(target): _centre(region) for region, target in targets},
            position=self._position if app.seat else None,
            next_move=self._next_move(type(screen).__name__, settings.keys, targets),
        )

    async def let_the_coach_work(self, seconds):
        at_work = [worker for worker in self.app.workers if "coach" in worker.group]
        for _ in range(int(seconds / 0.005)):
            if all(worker.is_finished for worker in at_work):
                return
            await asyncio.sleep(0.005)

    def _note_position(self):
        updates = (getattr(screen, "update", None) for screen in self.app.screen_stack)
        update = next((each for each in updates if isinstance(each, Update)), self._update)
        if update is not self._update:
            self._update, self._position = update, _position_of(update)
            self._on_shown(self._position)

    def _next_move(self, screen, keymap, targets):
        if screen in SHOWING_A_HAND:
            return [keymap["best"][0], "enter"]
        if screen != TABLE:
            return []
        view = self._update.view
        if view.decision is None or view.decision.allows(Verb.DEFEND):
            return ["enter"]
        is_lesson = self._update.advice
        move = parse_move(lesson._step(view)[0]) if is_lesson else random_move(view, Random(len(view.events)))
        # Between two people the hand may be covered, and Enter lifts the cover.
        if not any(target in view.hand for _, target in targets):
            return ["enter"]
        if move.verb is not Verb.DISCARD:
            return [keymap.get(move.verb.value, keymap["knock"])[0]]
        centres = [_centre(region) for region, target in targets if target == move.card]
        return [*centres[-1:], "enter"]


def family_of(base):
    family = [base]
    for kind in family:
        family += kind.__subclasses__()
    return {kind for kind in family if kind.__module__.startswith("gintui")}


def every_screen():
    """The classes that can be shown: those with no subclass."""
    routes.import_all()
    return {each.__name__ for each in family_of(BaseScreen) if not each.__subclasses__()}


def every_key(keymap):
    declared = (each for each in vars(controls).values() if isinstance(each, controls.Control))
    return sorted({key for control in declared for key in _keys_of(control, keymap)})


def sandboxed(root, seed):
    """Seeds the shuffles, and moves any typed path that leads out of `root` to the same path under it."""
    root, as_typed = Path(root).resolve(), LocalLibrary._typed_path

    def confined(library, text):
        path = as_typed(library, text)
        real = Path(os.path.realpath(path))
        return path if root in real.parents else root / "files" / real.relative_to(real.anchor)

    patches = ExitStack()
    patches.enter_context(patch.object(LocalLibrary, "_typed_path", confined))
    patches.enter_context(patch("secrets.token_bytes", Random(seed).randbytes))
    return patches


def _keys_of(control, keymap):
    return [key for binding in control.bindings for key in binding.keys(keymap)]


def _centre(region):
    return tuple(map(int, region.center))


def _targets(app):
    for area, canvas in app.picture.panes.items():
        yield from ((region.translate(area.offset), target) for region, target in canvas.targets)


def _action_name(target):
    """Of an action, or of the method that a menu entry calls."""
    while isinstance(target, Entry | partial):
        target = (
            target.value if isinstance(target, Entry) else next(filter(callable, target.args), target.func)
        )
    name = target.name if isinstance(target, controls.Action) else getattr(target, "__name__", "")
    return name.removeprefix("action").removeprefix("_")


def _position_of(update):
    view = update.view
    return Position(
        seat=view.seat,
        deal=view.deal_number,
        first_upcard=str(view.first_upcard),
        events=tuple(map(repr, view.events)),
        resigned=view.sheet.resigned is not None,
        deal_over=view.result is not None,
        match_over=view.sheet.winner is not None,
        # A daily deal is stored from its first move, as its seed gives the cards again.
        is_kept=not (update.advice or (update.daily and not view.events)),
        preset=view.rules.preset,
        opponent=update.opponent,
    )
