"""One episode: a fresh folder, a few hundred events, and the checks between them."""

import asyncio
import os
import signal
import threading
from collections import deque
from contextlib import chdir, contextmanager
from random import Random
from unittest.mock import patch

from gintui.ui.input import guard
from tools.monkey import inputs, setup
from tools.monkey.checks import CheckFailed, save_that_holds
from tools.monkey.inputs import GESTURES
from tools.monkey.probe import FIRST_SCREENS, REVIEW, TABLE, TAKING_TEXT, sandboxed
from tools.monkey.routes import random_route
from tools.monkey.setup import Start

_MOST_STEPS_OUT = 40
_ROOMY = (80, 24)


class Episode:
    def __init__(self, name, stage_class, root, coverage, seconds_to_answer):
        """Its random seed is its name."""
        self._name, self._root, self._coverage, self._seconds = name, root, coverage, seconds_to_answer
        self._chance = Random(name)
        self._stage = stage_class(root, Random(f"{name}/stage"))
        self._keenness = self._chance.choice((10, 40, 300))
        """The weight of playing properly, without which few deals would end."""
        self._size, self._seen, self._errors = _ROOMY, None, []
        self.trail = deque(maxlen=25)

    def run(self, events):
        (self._root / "files" / "here").mkdir(parents=True)
        kept = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
        with (
            patch.dict(os.environ, kept | setup.environment(self._root, self._chance), clear=True),
            patch.object(threading, "excepthook", lambda error: self._errors.append(error.exc_value)),
            chdir(self._root / "files" / "here"),
            sandboxed(self._root, self._name),
        ):
            asyncio.run(self._run(events))

    async def _run(self, events):
        asyncio.get_running_loop().set_exception_handler(
            lambda _, context: self._errors.append(
                context.get("exception") or CheckFailed(context["message"])
            )
        )
        await self._stage.open()
        try:
            start = setup.furnish(self._stage.folders, self._chance)
            await self._step("start", start, self._stage.start(start, self._size))
            for number in range(events):
                # Reseeded for each event, so that a rerun whose timing differs still sends the same events.
                await self._act(Random(f"{self._name}/{number}"))
            await self._find_the_way_out()
            await self._kill(self._chance, restart=False)
        finally:
            with _bounded(self._seconds):
                await self._stage.close()

    async def _act(self, chance):
        seen, stage, errand = self._seen, self._stage, random_route(chance, self._seen)
        weights = {kind: weight for kind, (weight, _) in GESTURES.items()} | {
            "move": self._keenness if seen.next_move else 0,
            "resize": 50 if seen.cramped else 2,
            "wait": 1,
            "others": 12 if stage.NAME == "served" else 0,
            "kill": 1.5 if seen.screen == TABLE else 0.3,
            "way out": 0.5,
            "errand": 0 if seen.cramped else 25 if errand else 0.7,
        }
        if seen.screen == TAKING_TEXT:
            weights["paste"] = 20
        kind = chance.choices(list(weights), list(weights.values()))[0]
        self._coverage.count_event(kind, stage.NAME, seen)
        if kind == "kill":
            await self._kill(chance)
        elif kind == "way out":
            await self._find_the_way_out()
        elif kind == "errand":
            await self._follow_route(errand or await self._route_from_home(chance))
        elif kind == "resize":
            self._size, data = inputs.size(chance), self._some_input(chance) * (chance.random() < 0.3)
            await self._step(kind, (self._size, data), stage.resize(self._size, data))
        elif kind in ("wait", "others"):
            await self._step(kind, "", stage.wait(1) if kind == "wait" else stage.others_act())
        else:
            data = inputs.next_move(seen) if kind == "move" else GESTURES[kind][1](chance, seen)
            await self._step(kind, data, stage.send(data))

    async def _route_from_home(self, chance):
        await self._find_the_way_out()
        await self._follow_route(("back", "go_home") if self._seen.screen == TABLE else ())
        return random_route(chance, self._seen)

    async def _follow_route(self, actions):
        for action in actions:
            if self._seen.screen == REVIEW:
                await self._step("wait", "", self._stage.wait(3))
            if isinstance(action, int):
                keys = b"".join(map(inputs.key, ("home", *["down"] * action, "enter")))
                await self._step("errand", keys, self._stage.send(keys))
            elif point := self._seen.actions.get(action):
                await self._step("errand", action, self._stage.send(inputs.click(point)))

    def _some_input(self, chance):
        return inputs.next_move(self._seen) or GESTURES["burst"][1](chance, self._seen)

    async def _step(self, kind, detail, happening):
        """If the app quits, it is started again."""
        before = self._seen
        self._seen = await self._answered(kind, detail, happening)
        if self._seen is None and kind == "start":
            raise CheckFailed("the app ended as it began")
        if self._seen is None:
            self._coverage.count("ends", "quit")
            await self._begin_again(self._check_the_disk())
        elif kind != "start":
            self._coverage.count_endings(before.position, self._seen.position)

    async def _answered(self, kind, detail, happening):
        place = f"{self._seen.screen} {self._seen.size}" if self._seen else ""
        self.trail.append(f"{place}: {kind} {detail!r:.200}")
        with _bounded(self._seconds):
            result = await happening
        if self._errors:
            raise CheckFailed(f"a task or thread failed: {self._errors[0]!r}") from self._errors[0]
        return result

    async def _kill(self, chance, restart=True):
        data = self._some_input(chance)
        self._coverage.count("ends", await self._answered("kill", data, self._stage.kill(data)))
        held = self._check_the_disk()
        if restart:
            await self._begin_again(held)

    def _check_the_disk(self):
        """Returns the position that was last shown and the file that holds it, if there is one."""
        self._coverage.saves.check(self._root)
        shown, self._stage.shown = self._stage.shown, None
        if not (shown and shown.is_kept and self._stage.is_kept):
            return None
        self._coverage.count("checks", "shown position on disk")
        return shown, save_that_holds(self._root, shown)

    async def _begin_again(self, held):
        shown, path = held or (None, None)
        is_local = path and self._stage.NAME != "served" and path.parent == self._stage.folders.saves
        start = Start("resume", path.stem) if is_local and self._chance.random() < 0.6 else Start()
        await self._step("start", start, self._stage.start(start, self._size))
        if start.command:
            self._coverage.count("checks", "shown position resumed")
            if self._seen.position.progress < shown.progress:
                raise CheckFailed(f"a move is lost: {shown} was resumed as {self._seen.position}")

    async def _find_the_way_out(self):
        """Esc must lead home, or to a table where the match can be taken a step on."""
        self._coverage.count("checks", "way out")
        if self._seen.cramped:
            self._size = _ROOMY
            await self._step("resize", _ROOMY, self._stage.resize(_ROOMY))
        stuck_at = None
        for step in range(_MOST_STEPS_OUT):
            seen = self._seen
            if seen.screen in FIRST_SCREENS or (
                stuck_at and seen.position and seen.position.progress != stuck_at
            ):
                return
            if seen.screen == TABLE:
                stuck_at = seen.position.progress
            is_playing = stuck_at and seen.next_move
            if is_playing and step > 2:
                # Any faster, and Enter is ignored as a held key.
                await asyncio.sleep(guard.REACTION)
                await self._step("others", "", self._stage.others_act(helpfully=True))
            data = inputs.next_move(self._seen) if is_playing else inputs.key("escape")
            self._seen = await self._answered("way out", data, self._stage.send(data))
            if self._seen is None:
                await self._begin_again(self._check_the_disk())
                return
        raise CheckFailed(f"a dead end at {self._seen.screen}:\n{self._stage.text}")


@contextmanager
def _bounded(seconds):
    """By an alarm, which also breaks into a loop that never awaits."""

    def give_up(*_):
        raise NoAnswer(f"no answer within {seconds} seconds")

    usual = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)


class NoAnswer(SystemExit):
    """Of a kind that neither asyncio nor Textual swallows."""
