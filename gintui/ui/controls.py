"""Every key, declared once. The bindings, the footer and the help are all made from these."""

from msgspec import Struct
from msgspec.structs import replace
from textual.binding import Binding, BindingType

from gintui.text.i18n import N_, _

_ARROW_NAMES = {"←": "Left", "→": "Right", "↑": "Up", "↓": "Down"}


class Stroke(Struct, frozen=True):
    shown: str
    action: str
    keys: str
    """Textual's names for the keys, with spaces between."""


class Control(Struct, frozen=True):
    label: str
    strokes: tuple[Stroke, ...]
    explanation: str = ""
    spare: int = 0
    """How readily a crowded footer leaves it out. 0 is never."""

    @property
    def name(self) -> str:
        return _(self.label)

    def called(self, label: str) -> "Control":
        return replace(self, label=label)

    def in_ascii(self) -> "Control":
        """With the arrow keys by name, as < and > are keys of their own."""
        strokes = (
            replace(stroke, shown=_ARROW_NAMES.get(stroke.shown, stroke.shown)) for stroke in self.strokes
        )
        return replace(self, strokes=tuple(strokes))


def bindings(*controls: Control) -> list[BindingType]:
    """With priority, so that each key is acted on in full before the next is looked at."""
    return [
        Binding(spelling, stroke.action, control.label, show=False, priority=True)
        for control in controls
        for stroke in control.strokes
        for key in stroke.keys.split()
        # Caps Lock changes nothing.
        for spelling in ({key, key.upper()} if len(key) == 1 else {key})
    ]


def _one(label: str, shown: str, action: str, keys: str, explanation: str = "", spare: int = 0) -> Control:
    return Control(label, (Stroke(shown, action, keys),), explanation, spare)


def _two(
    label: str, shown: str, action: str, back: str, on: str, explanation: str = "", spare: int = 0
) -> Control:
    first, second = shown.split()
    strokes = Stroke(first, f"{action}(-1)", back), Stroke(second, f"{action}(1)", on)
    return Control(label, strokes, explanation, spare)


CARD_KEYS = "1234567890-"

QUIT = _one(N_("Quit"), "q", "app.quit", "q ctrl+c", N_("Quit at once: every move is already saved"), spare=4)
HELP = _one(
    N_("Help"), "?", "help", "question_mark f1", N_("The rules of this match, and these keys"), spare=2
)
BACK = _one(N_("Back"), "Esc", "back", "escape")
MENU = _one(N_("Menu"), "Esc", "back", "escape", N_("The menu, or back one screen"))
CONFIRM = _one(N_("Select"), "Enter", "confirm", "enter")
UP_DOWN = _two(N_("Choose"), "↑ ↓", "step", "up k shift+tab", "down j tab", spare=5)
SCROLL = _two(N_("Scroll"), "↑ ↓", "step", "up k", "down j")
PAGE = _two(N_("Page"), "PgUp PgDn", "page", "pageup", "pagedown", spare=9)
SIDEWAYS = _two(N_("Change"), "← →", "sideways", "left h", "right l", spare=3)

DRAW = _one(N_("Draw"), "d", "draw", "d", N_("Draw from the stock"))
TAKE = _one(N_("Take"), "t", "take", "t", N_("Take the upcard"))
PASS = _one(N_("Pass"), "p", "pass", "p", N_("Pass the first upcard"))
CHOOSE = _two(
    N_("Choose"),
    "← →",
    "choose",
    "left h",
    "right l",
    N_("Choose a card; so do h, l and the key under each card"),
    spare=5,
)
PICK = Control(
    N_("Choose"),
    tuple(Stroke(key, f"pick({index})", key.replace("-", "minus")) for index, key in enumerate(CARD_KEYS)),
)
DISCARD = _one(N_("Discard"), "Enter", "confirm", "enter", N_("Discard the chosen card, or go on"))
KNOCK = _one(N_("Knock"), "k", "knock", "k", N_("Knock, with the best discard unless you chose another"))
MELDS = _one(N_("Melds"), "m", "melds", "m", N_("Group the hand your own way"), spare=3)
ORDER = _one(N_("Order"), "o", "order", "o", N_("Order the hand by melds, suit or rank"), spare=7)
SHIFT = _two(
    N_("Move"),
    "< >",
    "shift",
    "less_than_sign comma shift+left",
    "greater_than_sign full_stop shift+right",
    N_("Move the chosen card by hand"),
    spare=8,
)
SCORE = _one(N_("Score"), "s", "score", "s", N_("The score sheet"), spare=3)

REGROUP = replace(SHIFT, explanation=N_("Move the chosen card to the next group"), spare=0)
PLACE = _one(
    N_("Place"),
    "Space",
    "place",
    "space",
    N_("Put the card where it fits, or take it out of its group"),
    spare=6,
)
LAY_OFF = _one(N_("Lay off"), "↑", "lay_off", "up", N_("Lay the card off on the knocker's melds"), spare=2)
TAKE_BACK = _one(
    N_("Take back"), "↓", "take_back", "down", N_("Put the card back among your deadwood"), spare=2
)
BEST = _one(N_("Best"), "a", "best", "a", N_("Restore the best arrangement"), spare=1)

REMATCH = _one(N_("Rematch"), "r", "rematch", "r")
REPLAY = _one(N_("Replay"), "r", "replay", "r")
BY_MOVE = _two(N_("Move"), "← →", "move", "left h", "right l enter", N_("Step by one move"))
BY_TURN = _two(N_("Turn"), "↑ ↓", "step", "up k", "down j", N_("Step by one turn"))
BY_DEAL = _two(
    N_("Deal"),
    "[ ]",
    "deal",
    "left_square_bracket pageup",
    "right_square_bracket pagedown",
    N_("Step by one deal"),
)
TO_END = _two(
    N_("Jump"), "Home End", "end", "home", "end", N_("Jump to either end of the deal; again for the match")
)
AUTOPLAY = _one(N_("Play"), "Space", "autoplay", "space", N_("Play the moves automatically, or stop"))
VIEWPOINT = _one(N_("View"), "v", "viewpoint", "v", N_("See all cards, or only what one player saw"))

AT_THE_TABLE = (DRAW, TAKE, PASS, CHOOSE, DISCARD, KNOCK, MELDS, ORDER, SHIFT, SCORE, HELP, MENU)
KEY_GUIDE = {
    N_("At the table"): (*AT_THE_TABLE, QUIT),
    N_("Arranging melds"): (REGROUP, PLACE, LAY_OFF, TAKE_BACK, BEST),
    N_("In a replay"): (BY_MOVE, BY_TURN, BY_DEAL, TO_END, AUTOPLAY, VIEWPOINT),
}
