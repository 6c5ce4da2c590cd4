import ast
import re
from string import Formatter

import pytest
from rich.cells import cell_len

from gintui.text.phrases import plain
from gintui.ui.drawing.text import wrap
from tests.snapshots.test_screens import PHASES, SCREENS, SCREENS_WITH_MATCHES
from tests.support.commands import run_here, run_in_subprocess
from tests.support.matches import CASES, ROOT
from tests.support.positions import POSITIONS, save_a_season
from tests.support.screens import FROZEN, playing
from tools import catalogue

GAME_TERMS = "メルド セット シークエンス ノック ジン レイオフ アンダーカット 山札 捨て札 アップカード"
# Names of people, keys and files, which stay as they are.
NOT_WORDS = re.compile(
    r"Nor(th)?|Sou(th)?|Cas(ual)?|New.Year|gintui|Enter|Esc|Space|Del|Ctrl|Pg(Up|Dn)|Home|End|ASCII|Unicode|EAAI"
    r"|from-a-friend|\.(json|txt)|(gin-)?5eed\w+|year|/\S+|\S*\.toml"
)


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("language", catalogue.TRANSLATED)
def test_every_message_is_translated_with_its_own_values(language):
    translated = catalogue.read(language)
    wanted = [message for message in catalogue.messages_in_source() if message.id]
    assert [
        message.id for message in wanted if not all(forms(getattr(translated.get(message.id), "string", "")))
    ] == []
    assert len(translated) == len(wanted), "the catalogue holds messages that the source has lost"
    for message in wanted:
        assert {
            fields(form) == fields(forms(message.id)[0]) for form in forms(translated[message.id].string)
        } == {True}
    assert catalogue.source_of(language).with_suffix(".mo").read_bytes() == catalogue.compiled(translated)


def test_no_message_escapes_the_catalogue():
    """Babel misses a call inside an f-string, and an error or a phrase could be given bare English."""
    known = {form for message in catalogue.messages_in_source() for form in forms(message.id)}
    for source in (ROOT / "gintui").rglob("*.py"):
        for call in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            name = getattr(getattr(call, "func", None), "id", "")
            error_text = name in (
                "_",
                "N_",
                "say",
                "Entry",
                "Badge",
                "GinError",
                "SaveError",
                "NotationError",
                "RulesError",
            )
            if error_text and call.args and isinstance(text := getattr(call.args[0], "value", None), str):
                assert text in known or re.fullmatch(r"(\{\w+\}|\W)*", text), f"{source.name}: {text}"


def test_japanese_uses_the_games_own_terms():
    said = " ".join(form for message in catalogue.read("ja") for form in forms(message.string))
    assert [term for term in GAME_TERMS.split() if term not in said] == []


@pytest.mark.parametrize("name", [*PHASES, *SCREENS, *SCREENS_WITH_MATCHES])
async def test_no_screen_shows_english_in_japanese_and_every_line_is_straight(folders, name):
    position, keys, _ = (SCREENS | SCREENS_WITH_MATCHES).get(name, (name, "", ""))
    if name in SCREENS_WITH_MATCHES:
        save_a_season(folders)
    async with playing(folders, POSITIONS.get(position), language="ja", pace=FROZEN) as user:
        await user.press_patiently(*keys.split())
        assert re.findall("[A-Za-z]{3,}", NOT_WORDS.sub("", user.text)) == []
        assert {cell_len(line) for line in user.lines} == {80}


def test_japanese_wraps_between_characters_but_not_before_a_full_stop():
    assert [plain(line) for line in wrap(("山札から引きます。メルドを見せる",), 16)] == [
        "山札から引きま",
        "す。メルドを見せ",
        "る",
    ]


@pytest.mark.parametrize(
    "lines", [("今日は", "全員が"), ("手札", "(ノック)"), ("手札", "[ノック]"), ("手札は", "(五)")]
)
def test_japanese_keeps_a_word_in_kanji_whole_and_a_bracket_with_its_word(lines):
    assert tuple(map(plain, wrap(("".join(lines),), 9))) == lines


@pytest.mark.parametrize("arguments", [["--lang", "ja", "check"], ["check", "--lang=ja"]])
def test_the_engines_refusals_are_translated(capsys, arguments):
    ran = run_here(capsys, *arguments, CASES / "matches" / "bad-layoff-on-gin.json")
    assert ran.refused_with("ディール1の3手目: ジンにはレイオフできません")


def test_the_locale_chooses_the_language_of_help_and_transcripts(monkeypatch):
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    helped = run_in_subprocess("--help").out
    assert ("すぐに試合を始める" in helped, "usage" in helped, "options" in helped) == (True, False, False)
    assert run_in_subprocess("--lang", "en", "--help").out.isascii()
    assert "試合はNorthの勝ち" in run_in_subprocess("replay", "--text", CASES / "matches" / "gin.json").out


@pytest.mark.parametrize("name", [*PHASES, *SCREENS, *SCREENS_WITH_MATCHES])
async def test_every_screen_has_an_ascii_likeness_for_all_it_draws(folders, name):
    position, keys, _ = (SCREENS | SCREENS_WITH_MATCHES).get(name, (name, "", ""))
    if name in SCREENS_WITH_MATCHES:
        save_a_season(folders)
    async with playing(folders, POSITIONS.get(position), ascii_only=True, language="ja", pace=FROZEN) as user:
        await user.press_patiently(*keys.split())
        assert user.text.isascii()
        # A question mark stands for what had no likeness, unless it is a key or ends a question.
        without_marks = re.sub(r" (\?!|\?\?|\?)(?= )", "", user.text) if "review" in name else user.text
        assert not re.search(r"(?<![a-z])\?(?! +(Help|The rules|F1))", re.sub(r"Help +\?", "", without_marks))
