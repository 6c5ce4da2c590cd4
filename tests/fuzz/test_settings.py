import tomllib

from hypothesis import event, given
from hypothesis import strategies as st

from gintui import GinError, SaveError
from gintui.storage.keymap import DEFAULT_KEYS, checked_keys, first_clash
from gintui.storage.settings import CHOICES, checked_setting, read_data, read_settings, settings_path, text_of
from gintui.storage.settings_writer import write_setting
from tests.fuzz.damage import any_json, as_bytes, edited, edited_bytes, scraps
from tests.fuzz.outcomes import assert_clear, attempt, fuzz
from tests.support.matches import TESTS

SAMPLE = (TESTS / "samples" / "settings.toml").read_text(encoding="utf-8")
NAMES = ["name", "pace", "theme", "ascii", "keys", "draw", "knock", "help", '"pace"', "other"]
VALUES = [
    *('"fast"', "'light'", '"""k"""', '"\\u001b"', '"\\e"', '"n"', '"T"', '["d", " "]', "[]", "[[1]]"),
    *("true", "1", "nan", "0xff", "1979-05-27", "07:32", "{}", '{draw = "x"}', '{draw = "x",}', "{a.b = 1}"),
]

dotted = st.lists(st.sampled_from(NAMES), min_size=1, max_size=2).map(".".join)
assignments = st.builds("{} = {}".format, dotted, st.sampled_from(VALUES))
lines = st.one_of(
    assignments,
    assignments.map("  {}  # mine".format),
    st.builds(str.format, st.sampled_from(["[{}]", "[[{}]]", "# {}", "[keys]", ""]), dotted),
)
texts = st.lists(lines, max_size=6).map("\n".join) | edited(SAMPLE, scraps | lines.map("\n{}\n".format))
files = st.one_of(
    texts.map(as_bytes),
    st.builds(as_bytes, texts, st.sampled_from(["utf-8-sig", "utf-16"])),
    edited_bytes(SAMPLE.encode()) | st.binary(),
)
changes = st.one_of(
    st.sampled_from([(key, choices[-1], None) for key, choices in CHOICES.items()]),
    st.text(max_size=10).map(lambda name: ("name", checked_setting("name", name), None)),
    st.tuples(
        st.sampled_from(["draw", "knock"]), st.sampled_from(['"', "\\", "é", ["x", "f2"]]), st.just("keys")
    ),
)


def put(folders, data):
    folders.config.mkdir(exist_ok=True)
    settings_path(folders).write_bytes(data)


@fuzz(150)
@given(files)
def test_reading(folders, data):
    put(folders, data)
    settings, mistakes = read_settings(folders)
    event("mistakes" if mistakes else "no mistake")
    for mistake in mistakes:
        assert_clear(mistake)
    assert all(getattr(settings, key) in choices for key, choices in CHOICES.items())
    assert checked_setting("name", settings.name) == settings.name
    assert {action: checked_keys(action, settings.keys[action]) for action in DEFAULT_KEYS} == settings.keys
    assert first_clash(settings.keys) is None


@fuzz(120)
@given(files, changes)
def test_writing_changes_one_value_or_leaves_the_file_alone(folders, data, change):
    def write():
        write_setting(folders, *change)
        return True

    def contents():
        # As text, because nan is not equal to itself.
        return tomllib.loads(text_of(read_data(folders)), parse_float=str)

    put(folders, data)
    if not attempt(write, refusal=SaveError):
        assert settings_path(folders).read_bytes() == data
        return
    after, (key, value, table) = contents(), change
    assert (after[table] if table else after)[key] == value
    put(folders, data)
    if text_of(read_data(folders)):
        before = contents()
        (before.setdefault(table, {}) if table else before)[key] = value
        assert after == before


@fuzz(100)
@given(
    st.sampled_from([*DEFAULT_KEYS, "fly"]),
    any_json | st.characters() | st.sampled_from(["ctrl+d", "F12", "shift+left"]).flatmap(edited),
)
def test_keys(action, written):
    if keys := attempt(checked_keys, action, written, refusal=GinError):
        assert checked_keys(action, list(keys)) == keys
        assert all(key.isprintable() and key.strip() for key in keys)
