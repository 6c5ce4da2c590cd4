"""What the monkey does, as the bytes that a terminal would send."""

import string

from gintui.storage.keymap import DEFAULT_KEYS
from tools.monkey.probe import every_key

_LETTERED = {"up": "A", "down": "B", "right": "C", "left": "D", "home": "H", "end": "F"}
_NUMBERED = {"insert": 2, "delete": 3, "pageup": 5, "pagedown": 6}
_NUMBERED |= {f"f{n}": code for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)}
_CHARACTERS = {"enter": "\r", "escape": "\x1b", "space": " ", "tab": "\t", "backspace": "\x7f"}
_MODIFIERS = {"": 1, "shift": 2, "ctrl": 5}
_QUITTING = ("q", "ctrl+c")
_BOUND = [key for key in every_key(DEFAULT_KEYS) if key not in _QUITTING]
_WIDE = "あア漢字ｄ１９　ー🂡😀é\u0301\u200d\u202eßİ²٣"
_CONTROLS = [chr(code) for code in (*range(3), *range(4, 32), 0x7F, 0x85, 0x9B)]
_JUNK = (
    *(b"\xff", b"\xe3\x81", b"\x1b[", b"\x1bO", b"\x1b[I", b"\x1b[O", b"\x1b[201~", b"\x1b[8;1;1t"),
    *(b"\x1b[97;1:1u", b"\x1b[99999999u", b"\x1b[55296u", b"\x1b[100;1;100u", b"\x1b[57441;2u", b"\x1b[5;5R"),
    *(b"\x1b]11;rgb:0/0/0\x07", b"\x1b[?2026;2$y", b"\x1b[<0;0;0M", b"\x1b[<66;3;3M", b"\x1b[<0;900;900m"),
)
PASTES = (
    *("", " ", "0", "7", "50", "-1", "１２", "9" * 5000, "x" * 70_000, "word " * 300, "長い" * 400),
    *("\x00\x07\x1b[31mred\x1b]0;title\x07\x7f\x9b", "one\ntwo\r\nthree\r", "d\rd\rk\r", "\t\u2028\ufeff"),
    *("山田 太郎", "ｼﾞﾝ・ラミー", "👨‍👩‍👧 e\u0301\u0301 \u202eabc", "\u0301", "North", "Rival"),
    *("hand A-2-3S 7SHC 2-3C 5D 6H QC", "hand A-2-3S 7SHC 2-3C 5D 6H upcard 4C", "20:00", "KM4-7TQ"),
    *("[bold red]x[/]", "[/]", "[@click=app.quit]x[/]", "{name} {0} %s {", "$(x) `y` \\"),
    *(
        "out.json",
        "out.txt",
        "'a b.md'",
        "~/mine.json",
        "../up.json",
        "no/such/folder.json",
        ".",
        "/top.json",
    ),
)
_EDGES = ((39, 40, 41), (15, 16, 17))
_USUAL_SIZES = ((80, 24), (80, 24), (100, 30), (60, 20), (40, 16), (160, 48), (48, 45), (45, 20))


def key(name):
    """The bytes of a key that has this name in the settings."""
    modifier, _, base = name.rpartition("+") if len(name) > 1 else ("", "", name)
    if base in _LETTERED:
        return f"\x1b[{f'1;{_MODIFIERS[modifier]}' if modifier else ''}{_LETTERED[base]}".encode()
    if base in _NUMBERED:
        return f"\x1b[{_NUMBERED[base]}{f';{_MODIFIERS[modifier]}' if modifier else ''}~".encode()
    if base == "tab" and modifier:
        return f"\x1b[9;{_MODIFIERS[modifier]}u".encode()
    return bytes([ord(base) & 31]) if modifier else _CHARACTERS.get(base, base).encode()


def next_move(seen):
    return b"".join(key(step) if isinstance(step, str) else click(step) for step in seen.next_move)


def click(point):
    return _drag(point, point)


def size(chance):
    roll = chance.random()
    if roll < 0.25:
        return chance.choice(_EDGES[0]), chance.choice(_EDGES[1])
    if roll < 0.35:
        return chance.choice((1, 2, 5, 40, 300)), chance.choice((1, 2, 5, 16, 90))
    if roll < 0.45:
        return chance.randint(1, 300), chance.randint(1, 90)
    return (chance.randint(40, 110), chance.randint(16, 34)) if roll < 0.8 else chance.choice(_USUAL_SIZES)


def paste(text):
    return f"\x1b[200~{text}\x1b[201~".encode()


def _mouse(code, point, ending="M"):
    return f"\x1b[<{code};{point[0] + 1};{point[1] + 1}{ending}".encode()


def _drag(source, target, button=0):
    motion = _mouse(32 + button, target) if source != target else b""
    return _mouse(button, source) + motion + _mouse(button, target, "m")


def _anywhere(chance, seen):
    return chance.randrange(seen.size[0]), chance.randrange(seen.size[1])


def _on_target(chance, seen):
    if not seen.targets:
        return _anywhere(chance, seen)
    x, y, width, height = chance.choice(seen.targets)
    return max(x + chance.randrange(max(width, 1)), 0), max(y + chance.randrange(max(height, 1)), 0)


def _own_key(chance, seen):
    return key(chance.choice([*seen.keys, "enter", "enter"]))


def _click(chance, seen):
    return click(_on_target(chance, seen)) * chance.choice((1, 1, 2))


def _stray_click(chance, seen):
    point = _anywhere(chance, seen)
    whole = _drag(point, point, chance.choice((0, 0, 0, 1, 2)))
    return chance.choice((whole, whole, whole, _mouse(0, point), _mouse(0, point, "m")))


def _burst(chance, seen):
    if chance.random() < 0.3:
        return _own_key(chance, seen) * chance.randint(2, 12)
    kinds = chance.choices(("own key", "own key", "bound key", "escape", "click"), k=chance.randint(2, 8))
    return b"".join(GESTURES[kind][1](chance, seen) for kind in kinds)


# Each kind of input, with its weight.
GESTURES = {
    "own key": (24, _own_key),
    "bound key": (6, lambda chance, _: key(chance.choice(_BOUND))),
    "escape": (6, lambda *_: key("escape")),
    "quit key": (0.1, lambda chance, _: key(chance.choice(_QUITTING))),
    "printable": (3, lambda chance, _: chance.choice(string.printable[:95]).encode()),
    "wide": (2, lambda chance, _: chance.choice(_WIDE).encode()),
    "control": (2, lambda chance, _: chance.choice(_CONTROLS).encode()),
    "junk": (1, lambda chance, _: chance.choice(_JUNK)),
    "burst": (5, _burst),
    "click": (16, _click),
    "stray click": (3, _stray_click),
    "drag": (4, lambda chance, seen: _drag(_on_target(chance, seen), _on_target(chance, seen))),
    "wheel": (3, lambda chance, seen: _mouse(chance.choice((64, 65)), _anywhere(chance, seen)) * 2),
    "paste": (2, lambda chance, _: paste(chance.choice(PASTES))),
}
