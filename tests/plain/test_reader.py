import pytest

from gintui import GinError
from gintui.plain.commands import GROUPS
from gintui.plain.line_input import MAX_LINE, LineSplitter
from gintui.plain.reader import read_command
from tests.support.matches import ROOT

NAMES = [name for group in GROUPS.values() for name in group]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("d", ("draw", "")),
        (" D  kc ", ("discard", "kc")),
        ("h", ("hand", "")),
        ("hi", ("hint", "")),
        ("?", ("help", "")),
        ("ｔａｋｅ", ("take", "")),
        ("play someone", ("seek", "")),
        ("say Hello,  Ann", ("say", "Hello,  Ann")),
        (" \t", None),
    ],
)
def test_a_command_may_be_cut_short(line, wanted):
    assert read_command(line, NAMES) == wanted


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("res", "resign, resume"),
        ("dance", 'no command "dance"'),
        ("d" * (MAX_LINE + 1), "300 characters at most"),
    ],
)
def test_a_wrong_command_says_why(line, why):
    with pytest.raises(GinError, match=why):
        read_command(line, NAMES)


@pytest.mark.parametrize(
    ("chunks", "lines"),
    [
        ([b"a\r", b"\nb\rc\n\nd", b""], [b"a", b"b", b"c", b"", b"d"]),
        ([b"a\nb\x04c\n"], [b"a", b"b"]),
        ([b"a\nresi", b"gn\x03\n"], [b"a"]),
    ],
)
def test_line_endings_and_the_end_of_the_input(chunks, lines):
    splitter = LineSplitter()
    for chunk in chunks:
        splitter.feed(chunk)
    assert (list(splitter.lines), splitter.has_ended) == (lines, True)


def test_an_endless_line_is_not_kept_and_stays_too_long():
    splitter = LineSplitter()
    for chunk in ["🂡".encode() * 1000] * 100 + [b"\nhand\n"]:
        splitter.feed(chunk)
    assert [len(line.decode()) for line in splitter.lines] == [MAX_LINE + 1, 4]


def test_the_manual_has_every_command():
    manual = (ROOT / "docs/plain.md").read_text(encoding="utf-8")
    assert [name for name in NAMES if f"`{name}`" not in manual and f"`{name} " not in manual] == []
