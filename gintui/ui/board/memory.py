"""Keeps the latest boards and the editor's draft while the app runs, so that Esc loses nothing."""

from collections.abc import Callable, Hashable
from weakref import WeakKeyDictionary

from gintui.study.board.draft import Draft
from gintui.study.board.variations import Node
from gintui.ui.toolkit.app_base import BaseApp

_MOST_BOARDS = 10


class Memory:
    def __init__(self) -> None:
        self.draft = Draft()
        self._boards: dict[Hashable, Node] = {}

    def board(self, key: Hashable, make: Callable[[], Node]) -> Node:
        self._boards[key] = self._boards.pop(key) if key in self._boards else make()
        if len(self._boards) > _MOST_BOARDS:
            del self._boards[next(iter(self._boards))]
        return self._boards[key]


_BY_APP: WeakKeyDictionary[BaseApp, Memory] = WeakKeyDictionary()


def memory_of(app: BaseApp) -> Memory:
    return _BY_APP.setdefault(app, Memory())
