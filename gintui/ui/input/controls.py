"""Every key, declared once. What a key does, the footer and the help all come from these."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from gintui.engine.moves import Verb
from gintui.storage.keymap import CARD_KEYS, Keymap
from gintui.text.i18n import N_, _

_SHOWN = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "delete": "Del"}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class Action(Struct, frozen=True):
    """What a key or click does: it calls the screen's `action_<name>`, with the value if there is one."""

    name: str
    value: int | None = None


ENTER = Action("confirm")


class KeyBinding(Struct, frozen=True):
    action: Action
    fixed: str = ""
    """Keys that always do it, with spaces between."""
    setting: str = ""
    """The entry of the keymap whose keys do it too, and come first."""

    def keys(self, keymap: Keymap) -> tuple[str, ...]:
        return (*keymap.get(self.setting, ()), *self.fixed.split())


class Control(Struct, frozen=True):
    label: str
    bindings: tuple[KeyBinding, ...]
    explanation: str = ""
    drop_priority: int = 0
    """A full footer leaves out the highest first. 0 is never left out."""

    @property
    def name(self) -> str:
        return _(self.label)

    def with_label(self, label: str) -> "Control":
        return replace(self, label=label)


def key_label(key: str, ascii_only: bool = False) -> str:
    """In ASCII the arrow keys go by name, as < and > are keys of their own."""
    if key in _ARROWS and not ascii_only:
        return _ARROWS[key]
    return key if len(key) == 1 else _SHOWN.get(key) or key.title()


def action_for(key: str, controls: Iterable[Control], keymap: Keymap) -> Action | None:
    """A key from the settings comes before a fixed one, so that no new screen can take a player's key."""
    bindings = [binding for control in controls for binding in control.bindings]
    for setting in (name for name, keys in keymap.items() if key in keys):
        if found := [binding.action for binding in bindings if binding.setting == setting]:
            return found[0]
    return next((binding.action for binding in bindings if key in binding.fixed.split()), None)


def _fixed(label: str, action: str, keys: str, explanation: str = "", drop_priority: int = 0) -> Control:
    return Control(label, (KeyBinding(Action(action), keys),), explanation, drop_priority)


def _settable(label: str, action: str, explanation: str, drop_priority: int = 0) -> Control:
    return Control(label, (KeyBinding(Action(action), setting=action),), explanation, drop_priority)


def _both_ways(
    label: str, action: str, back: str, on: str, explanation: str = "", drop_priority: int = 0
) -> Control:
    return Control(
        label,
        (KeyBinding(Action(action, -1), back), KeyBinding(Action(action, 1), on)),
        explanation,
        drop_priority,
    )


QUIT = Control(
    N_("Quit"), (KeyBinding(Action("quit"), "ctrl+c", "quit"),), N_("Quit: every move is already saved"), 4
)
REPAINT = _fixed(N_("Redraw"), "repaint", "ctrl+l")
SUSPEND = _fixed(N_("Suspend"), "suspend", "ctrl+z")
HELP = _settable(N_("Help"), "help", N_("The rules of this match, and these keys"), drop_priority=2)
BACK = _fixed(N_("Back"), "back", "escape")
MENU = _fixed(N_("Menu"), "back", "escape", N_("The menu, or back one screen"))
CONFIRM = _fixed(N_("Select"), "confirm", "enter")
UP_DOWN = _both_ways(N_("Choose"), "step", "up k shift+tab", "down j tab", drop_priority=5)
SCROLL = _both_ways(N_("Scroll"), "step", "up k", "down j")
PAGE = _both_ways(N_("Page"), "page", "pageup", "pagedown", drop_priority=9)
SIDEWAYS = _both_ways(N_("Change"), "sideways", "left h", "right l", drop_priority=3)
RESET = _fixed(N_("Reset"), "reset", "delete backspace")
DELETE = _fixed(N_("Delete"), "delete", "delete", drop_priority=3)
UNDO = _fixed(N_("Undo"), "undo", "ctrl+z")
CLEAR = _fixed(N_("Clear"), "clear", "ctrl+u", drop_priority=1)
REMATCH = _fixed(N_("Rematch"), "rematch", "r")

TALK = _fixed(N_("Talk"), "talk", "/", N_("Read and write chat, at a table or in the lobby"), drop_priority=4)
PHRASE = Control(
    N_("Phrases"),
    tuple(KeyBinding(Action("phrase", index), f"f{index + 2}") for index in range(6)),
    N_("Send a phrase, which each reader gets in their own language"),
)
PLAY_SOMEONE = _fixed(
    N_("Play someone"), "play_someone", "p", N_("At home or in the lobby: get an opponent"), 3
)
NEXT_MATCH = _fixed(N_("Next match"), "next_match", "n", N_("Go to the next match where it is your turn"), 1)
FIND = _fixed(N_("Find"), "find", "f", drop_priority=3)

DRAW = _settable(N_("Draw"), "draw", N_("Draw from the stock"))
TAKE = _settable(N_("Take"), "take", N_("Take the upcard"))
PASS = _settable(N_("Pass"), "pass", N_("Pass a card on offer"))
CHOOSE = Control(
    N_("Choose"),
    (KeyBinding(Action("choose", -1), setting="left"), KeyBinding(Action("choose", 1), setting="right")),
    N_("Choose a card; so does the key shown under it"),
    drop_priority=3,
)
PICK = Control(
    N_("Choose"), tuple(KeyBinding(Action("pick", index), key) for index, key in enumerate(CARD_KEYS))
)
DISCARD = _fixed(N_("Discard"), "confirm", "enter", N_("Discard the chosen card, or go on"))
KNOCK = _settable(N_("Knock"), "knock", N_("Knock, with the best discard unless you chose another"))
MELDS = _settable(N_("Melds"), "melds", N_("Group the hand your own way"), drop_priority=3)
ORDER = _settable(N_("Order"), "order", N_("Order the hand by melds, suit or rank"), drop_priority=7)
SHIFT = Control(
    N_("Move"),
    (
        KeyBinding(Action("shift", -1), setting="move_left"),
        KeyBinding(Action("shift", 1), setting="move_right"),
    ),
    N_("Move the chosen card by hand"),
    drop_priority=8,
)
DISCARDS = _settable(
    N_("Discards"), "discards", N_("Look through the discards, if the rules allow"), drop_priority=2
)
SCORE = _settable(N_("Score"), "score", N_("The score sheet"), drop_priority=5)
HINT = _settable(N_("Hint"), "hint", N_("The best move and why, against the computer"), drop_priority=2)
REVIEW = _settable(N_("Review"), "review", N_("The coach's review of the finished deals"), drop_priority=1)
# In the list of matches, letters go to the filter.
REVIEW_LISTED = _fixed(N_("Review"), "review", "ctrl+r", drop_priority=2)
UNDO_MOVE = _fixed(N_("Undo"), "undo_move", "u", N_("Take a move back, in practice"), drop_priority=1)
MOVES = {Verb.DRAW: DRAW, Verb.TAKE: TAKE, Verb.PASS: PASS, Verb.DISCARD: DISCARD, Verb.KNOCK: KNOCK}

REGROUP = replace(SHIFT, explanation=N_("Move the chosen card to the next group"), drop_priority=0)
PLACE = _settable(
    N_("Place"), "place", N_("Put the card where it fits, or take it out of its group"), drop_priority=6
)
LAY_OFF = _fixed(
    N_("Lay off"), "lay_off", "up", N_("Lay the card off on the knocker's melds"), drop_priority=2
)
TAKE_BACK = _fixed(
    N_("Take back"), "take_back", "down", N_("Put the card back among your deadwood"), drop_priority=2
)
BEST = _settable(N_("Best"), "best", N_("Restore the best arrangement"), drop_priority=1)

BY_MOVE = _both_ways(N_("Step"), "move", "left h", "right l enter", N_("Step by one move"))
BY_TURN = _both_ways(N_("Turn"), "step", "up k", "down j", N_("Step by one turn"), drop_priority=5)
BY_DEAL = _both_ways(N_("Deal"), "deal", "[ pageup", "] pagedown", N_("Step by one deal"))
TO_END = _both_ways(N_("Jump"), "end", "home", "end", N_("To either end of the deal; again for the match"), 6)
AUTOPLAY = _fixed(N_("Auto"), "autoplay", "space", N_("Play the moves automatically, or stop"))
VIEWPOINT = _fixed(
    N_("View"), "viewpoint", "v", N_("See all cards, or only what one player saw"), drop_priority=4
)
PLAY_ON = _fixed(N_("Practice"), "practise", "p", N_("Play from here, as practice against the computer"))
NEXT_MISTAKE = _fixed(
    N_("Mistake"), "next_mistake", "n", N_("Go to the next mistake, and see what was better")
)

OTHER_DEAL = _both_ways(N_("Deal"), "deal", "left h [ pageup", "right l ] pagedown", N_("Another deal"))
NEXT_FAULT = replace(NEXT_MISTAKE, explanation=N_("Choose the next mistake of the deal"))
OTHER_PLAYER = _fixed(N_("View"), "viewpoint", "v", N_("The other player's side"))
TRY_AGAIN = _fixed(N_("Retry"), "try_again", "r", N_("The worst decisions again, with the answer hidden"))
DEEP = _fixed(N_("Deeper"), "deep", "+ =", N_("Roll out the close decisions, for surer verdicts"))
OTHER_MISTAKE = _both_ways(N_("Mistake"), "mistake", "left h", "right l")
ANALYSE = _fixed(N_("Analyse"), "analyse", "a", N_("Open the position on the analysis board"))

# No `j` and `k` here, as `k` knocks.
CANDIDATE = _both_ways(
    N_("Choose"),
    "step",
    "up shift+tab",
    "down tab",
    N_("Choose a move, and see why it is better or worse"),
    1,
)
PLAY = _fixed(N_("Play"), "confirm", "enter", N_("Play it: Master replies"))
NAMED_MOVE = Control(
    N_("Play"),
    tuple(control.bindings[0] for control in (DRAW, TAKE, PASS, KNOCK)),
    N_("Draw, take, pass or knock, as at the table"),
)
ALONG_THE_LINE = _both_ways(N_("Step"), "move", "left h", "right l", N_("Back, or on along the line"), 2)
VARIATIONS = _fixed(N_("Lines"), "variations", "v", N_("The lines that you have tried"), 6)
ROLL_OUT = replace(DEEP, explanation=N_("Roll out the best moves and the chosen one"), drop_priority=2)
EDIT = _fixed(N_("Edit"), "edit", "e", N_("Change the position, or enter another"), 2)
COPY = _fixed(N_("Copy"), "copy", "y", N_("Copy the position as a line. Paste one to open it"), 3)
BOOKMARK = _fixed(N_("Bookmark"), "bookmark", "b", N_("Bookmark the position"), 3)
MORE = _fixed(N_("More"), "more", "x", N_("All of these, in a menu"))

NEXT_PART = _both_ways(N_("Part"), "part", "shift+tab", "tab", N_("The hand, the upcard, the discards…"))
ON_THE_GRID = _both_ways(
    N_("Choose"), "sideways", "left", "right", N_("Move on the grid, or change a number")
)
TOGGLE = _fixed(
    N_("Pick"), "pick_card", "space", N_("Add or remove the card; so does typing it, as in 7s"), 1
)
RENAME = _fixed(N_("Rename"), "rename", "e", drop_priority=3)

EVERYWHERE = (QUIT, REPAINT, SUSPEND)
AT_THE_TABLE = (
    *(DRAW, TAKE, PASS, CHOOSE, DISCARD, KNOCK, MELDS, ORDER, SHIFT),
    *(DISCARDS, HINT, REVIEW, SCORE, UNDO_MOVE, MENU),
)
IN_A_REPLAY = (
    *(BY_MOVE, BY_TURN, BY_DEAL, TO_END, AUTOPLAY, VIEWPOINT),
    *(NEXT_MISTAKE, REVIEW, ANALYSE, PLAY_ON, MORE),
)
IN_A_REVIEW = (OTHER_DEAL, BY_TURN, NEXT_FAULT, OTHER_PLAYER, TRY_AGAIN, DEEP, ANALYSE)
ON_THE_BOARD = (CANDIDATE, PLAY, NAMED_MOVE, ALONG_THE_LINE, ROLL_OUT, EDIT, VARIATIONS, COPY, BOOKMARK, MORE)
REPLAY_KEYS, REVIEW_KEYS = N_("In a replay"), N_("In a review")
BOARD_KEYS, EDITOR_KEYS = N_("On the analysis board"), N_("Entering a position")
SERVER_GUIDE = {N_("On a server"): (PLAY_SOMEONE, NEXT_MATCH, TALK, PHRASE)}
KEY_GUIDE = {
    N_("At the table"): (*AT_THE_TABLE, HELP, QUIT),
    N_("Arranging melds"): (REGROUP, PLACE, LAY_OFF, TAKE_BACK, BEST),
    REPLAY_KEYS: IN_A_REPLAY,
    REVIEW_KEYS: IN_A_REVIEW,
    BOARD_KEYS: ON_THE_BOARD,
    EDITOR_KEYS: (NEXT_PART, ON_THE_GRID, TOGGLE),
}
