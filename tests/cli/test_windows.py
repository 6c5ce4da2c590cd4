"""Behaviour on Windows, tested with mocks."""

import ctypes
import errno
import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from gintui import GinError
from gintui.cli.main import main
from gintui.play.arena import external_bot
from gintui.storage import atomic_write
from gintui.storage.settings import Settings, language_for
from gintui.text import i18n
from tests.support.matches import CASES, DEFENDER, dealt


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(atomic_write, "time", SimpleNamespace(sleep=taken.append))
    return taken


def fail_renames(monkeypatch, times, number=errno.EACCES):
    errors, replace = [OSError(number, "in use")] * times, os.replace

    def held_open(source, target):
        if errors:
            raise errors.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", held_open)


def test_a_missing_drive_is_an_ordinary_error(monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "is_dir", lambda _: False)
        patch.setattr(Path, "mkdir", Mock(side_effect=FileNotFoundError))
        with pytest.raises(FileNotFoundError):
            atomic_write.make_folder(tmp_path / "saves")


def test_a_write_retries_while_a_virus_scanner_has_the_file_open(monkeypatch, tmp_path, pauses):
    fail_renames(monkeypatch, 3)
    atomic_write.write_atomically(tmp_path / "a", b"new")
    assert ((tmp_path / "a").read_bytes(), len(pauses)) == (b"new", 3)


@pytest.mark.parametrize(("number", "seconds"), [(errno.EACCES, 1), (errno.ENOSPC, 0)])
def test_a_write_that_stays_refused_keeps_the_old_file(monkeypatch, tmp_path, pauses, number, seconds):
    (tmp_path / "a").write_bytes(b"old")
    fail_renames(monkeypatch, 100, number)
    with pytest.raises(OSError, match="in use"):
        atomic_write.write_atomically(tmp_path / "a", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
    assert round(sum(pauses)) == seconds


def test_an_open_temporary_file_does_not_stop_the_removal_of_others(monkeypatch, tmp_path):
    for digit in "012":
        (tmp_path / f".a.{digit * 8}.tmp").touch()
    monkeypatch.setattr(Path, "unlink", unlink := Mock(side_effect=[PermissionError, None, None]))
    atomic_write.remove_leftovers(tmp_path / "a")
    assert unlink.call_count == 3


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("win32", r'"C:\Program Files\py.exe" bots\a.py', [r"C:\Program Files\py.exe", r"bots\a.py"]),
        ("win32", r'C:\O\'Neil\bot --in="D:\a b\" "" #1', [r"C:\O\'Neil\bot", "--in=D:\\a b\\", "", "#1"]),
        ("win32", r"\\host\share\bot.exe", [r"\\host\share\bot.exe"]),
        ("linux", r"'my bot' a\ b #1", ["my bot", "a b", "#1"]),
    ],
)
def test_a_bots_command_is_split_into_arguments(monkeypatch, platform, command, words):
    monkeypatch.setattr(external_bot, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(external_bot, "Popen", popen := Mock(side_effect=FileNotFoundError))
    with pytest.raises(GinError, match="Cannot start"):
        external_bot.ExternalBot(command).choose(dealt().view(0), None)
    assert popen.call_args.args == (words,)


@pytest.mark.parametrize(
    ("system", "variable", "encoding", "expected"),
    [
        (0x411, "", "utf-8", "ja"),
        (0x411, "", "cp932", "ja"),
        (0x411, "", "cp1252", "en"),
        (0x411, "", "cp950", "en"),
        (0x411, "en_US.UTF-8", "utf-8", "en"),
        (0x409, "", "cp932", "en"),
        (0x409, "ja_JP.eucJP", "euc_jp", "ja"),
        (0x1000, "", "utf-8", "en"),
    ],
)
def test_the_language_follows_the_system_if_it_can_be_printed(
    monkeypatch, system, variable, encoding, expected
):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: system)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(i18n, "sys", SimpleNamespace(platform="win32", stdout=Mock(encoding=encoding)))
    monkeypatch.setenv("LANG", variable)
    assert language_for(Settings(), None, False) == expected


def printed(monkeypatch, encoding, *arguments):
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), encoding))
    assert main(list(map(str, arguments))) == 0
    return stream.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize("encoding", ["cp932", "shift_jis", "euc_jp", "gb18030"])
def test_japanese_is_printed_in_any_encoding_that_has_it(monkeypatch, encoding):
    text = printed(monkeypatch, encoding, "--lang", "ja", "replay", "--text", CASES / "matches" / "gin.json")
    assert ("デッドウッド" in text, "?" in text) == (True, False)
    assert ("♠" in text) == (encoding == "gb18030")


def test_hands_are_read_in_the_systems_encoding(monkeypatch, tmp_path):
    monkeypatch.setattr("locale.getencoding", lambda: "cp932")
    (tmp_path / "hands").write_bytes(DEFENDER.replace(" ", "・").encode("cp932"))
    with (tmp_path / "hands").open() as hands:
        monkeypatch.setattr(sys, "stdin", hands)
        assert printed(monkeypatch, "cp932", "solve", "-").startswith("deadwood 42;")
