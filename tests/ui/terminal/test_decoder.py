import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from gintui.ui.terminal.decoder import InputDecoder


def keys(messages):
    return [getattr(message, "key", type(message).__name__) for message in messages]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"d\r", ["d", "enter"]),
        (b"\x1b[C\x1bOD\x1b[5~\x03", ["right", "left", "pageup", "ctrl+c"]),
        (b"\x1b[107;1;107u\x1b[27u", ["k", "escape"]),
        (b"\x1b[<0;5;7M\x1b[<0;5;7m", ["MouseDown", "MouseUp"]),
        (b"\x1b\x1b[A", ["escape", "up"]),
        (b"\x1bq", ["escape", "q"]),
        (b"\x1b[200~d\rk\x1b[201~t", ["Paste", "t"]),
        ("é".encode(), ["é"]),
        (b"\x1bOw\x1b[1~", ["end", "home"]),
        (b"\r\nd\r\0d\n\r", ["enter", "d", "enter", "d", "enter", "enter"]),
        (b"\x1b[0;;" + b":".join([b"12365", b"12383"] * 40) + b"u", ["き", "た"] * 40),
        (b"\x1b[M %'\x1b[M#%'\x1b[M`%'", ["MouseDown", "MouseUp", "MouseScrollUp"]),
    ],
)
def test_input_is_read_the_same_whole_or_a_byte_at_a_time(data, expected):
    decoder = InputDecoder()
    assert keys(InputDecoder().feed(data)) == expected
    assert keys([message for byte in data for message in decoder.feed(bytes([byte]))]) == expected


@pytest.mark.parametrize(
    "data",
    [
        b"\x1b[M \xe3\x9c\x1b[M#\xe3\x9c",
        b"\x1b[32;195;124M\x1b[35;195;124M",
        b"\x1b[<0;195;124M\x1b[<0;195;124m",
    ],
    ids=["oldest", "urxvt", "SGR"],
)
def test_a_click_is_the_same_in_every_mouse_format(data):
    clicks = [(type(each), each.button, each.screen_offset) for each in InputDecoder().feed(data)]
    assert clicks == [(events.MouseDown, 1, (194, 123)), (events.MouseUp, 1, (194, 123))]


@pytest.mark.parametrize(
    "junk",
    [b"\x1b[97;1:1u", b"\x1b[99999999u", b"\x1b[" + b"9" * 5000 + b"u", b"\x1b[<0;0;0m", b"\x1b[M \0\0"],
    ids=lambda junk: repr(junk[:20]),
)
def test_a_key_or_click_that_cannot_be_read_is_reported_and_none_of_it_is_played(junk):
    assert keys(InputDecoder().feed(b"1" + junk + b"2")) == ["1", "Unreadable", "2"]


@pytest.mark.parametrize(
    "reply",
    [
        b"\x1b[?999d",
        b"\x1b[8;24;80t",
        b"\x1b[48;9999;9999;0;0t",
        b"\x1b[?2048;2$y",
        b"\x1b]11;rgb:dddd/dddd/dddd\x07",
        b"\x1bP1$rdk\x1b\\",
    ],
    ids=lambda reply: repr(reply[:20]),
)
def test_a_reply_from_the_terminal_is_no_input(reply):
    assert keys(InputDecoder().feed(b"1" + reply + b"2")) == ["1", "2"]


@pytest.mark.parametrize("code", [57358, 57359, 57360, *range(57441, 57455)])
def test_shift_and_its_like_are_no_keys_on_a_terminal_that_reports_them(code):
    assert keys(InputDecoder().feed(f"\x1b[{code};2u\x1b[44;2;60u".encode())) == ["less_than_sign"]


def test_a_byte_that_is_not_utf8_costs_no_key():
    assert keys(InputDecoder().feed(b"1\xff2\xe33"))[::2] == ["1", "2", "3"]


@pytest.mark.parametrize(("begun", "expected"), [(b"\x1b", ["escape"]), (b"\x1b[1;", ["Unreadable"])])
def test_what_is_never_finished_does_not_swallow_later_keys(begun, expected):
    decoder = InputDecoder()
    assert (decoder.feed(begun), bool(decoder.patience)) == ([], True)
    assert keys(decoder.give_up_waiting() + decoder.feed(b"q")) == [*expected, "q"]


@pytest.mark.parametrize("stall", range(2, 17))
def test_a_paste_is_never_played_as_keys_wherever_it_stalls(stall):
    decoder, data = InputDecoder(), b"\x1b[200~d\rk\r1\x1b[201~"
    early = decoder.feed(data[:stall]) + decoder.give_up_waiting()
    *_, paste, key = late = decoder.feed(data[stall:] + b"q")
    assert (paste.text, key.key, len(late)) == ("d\rk\r1", "q", 2)
    assert keys(early) == ["PasteStalled" if stall >= 6 else "Unreadable"]


@pytest.mark.parametrize("way_out", [b"\x1b", b"\x03", b"\x1b[27u", b"\x1b[99;5u"])
def test_escape_ends_a_paste_whose_end_never_comes(way_out):
    decoder = InputDecoder()
    for more in (b"\x1b[200~d", b"k"):
        assert keys(decoder.feed(more) + decoder.give_up_waiting()) == ["PasteStalled"]
        assert decoder.patience is None
    assert (decoder.feed(way_out), decoder.patience) == ([], 0.05)
    paste, key = decoder.give_up_waiting() + decoder.feed(b"q")
    assert (paste.text, key.key) == ("dk", "q")


@given(
    st.lists(
        st.sampled_from([b"\x1b", b"\x1b[", *(bytes([byte]) for byte in b"0179;:<?$uMm~Rty\xff\xe3\x00")])
    )
)
def test_no_input_ends_the_app_or_resizes_it(pieces):
    decoder = InputDecoder()
    messages = decoder.feed(b"".join(pieces)) + decoder.give_up_waiting() + decoder.feed(b"q")
    assert keys(messages)[-1] == "q"
    assert not any(isinstance(message, events.Resize) for message in messages)
