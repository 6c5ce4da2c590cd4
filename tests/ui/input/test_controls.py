"""A key means the same on every screen."""

from collections import defaultdict

from gintui.storage.keymap import DEFAULT_KEYS
from gintui.ui.input import controls

# docs/playing.md lists these. Any other letter or sign has one action.
SHARED = {
    "a": {"best", "analyse"},
    "k": {"knock", "step"},
    "n": {"next_mistake", "next_match"},
    "p": {"pass", "practise", "play_someone"},
    "r": {"rematch", "try_again"},
    "v": {"discards", "viewpoint", "variations"},
    "e": {"edit", "rename"},
}


def test_no_letter_gains_a_second_meaning():
    actions = defaultdict(set)
    for control in vars(controls).values():
        for binding in control.bindings if isinstance(control, controls.Control) else ():
            # `h` and `l` are the arrows, whatever those do.
            for key in set(binding.keys(DEFAULT_KEYS)) - set("hl"):
                actions[key].add(binding.action.name)
    assert {key: names for key, names in actions.items() if len(key) == 1 and len(names) > 1} == SHARED
