import compileall
import gc
import os
import time
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

import gintui
from gintui import Card
from gintui.review import deal_review
from gintui.storage.folders import Folders
from gintui.text.i18n import set_language

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Otherwise a failing example's cards would be formatted as numbers, which raises.
Card._repr_pretty_ = lambda card, printer, _cycle: printer.text(repr(card))
pytest.register_assert_rewrite("tests.support")
# Many tests open the same few matches, and these are pure functions.
for name in ("review_deal", "advise", "luck_of_a_draw"):
    setattr(deal_review, name, cache(getattr(deal_review, name)))


def pytest_configure(config):
    """Under PYTHONDONTWRITEBYTECODE, each process that a test starts would otherwise compile the package."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(gintui.__path__[0], quiet=2)


def pytest_collection_finish():
    """Imported modules never become garbage, so scanning them again and again only slows the tests."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """Every test has its own home, name, terminal and time zone, whoever runs it."""
    for name in (
        "NO_COLOR",
        "FORCE_COLOR",
        "COLORTERM",
        "COLUMNS",
        "LINES",
        "PYTHONIOENCODING",
        "LC_ALL",
        "LC_CTYPE",
        "LC_MESSAGES",
        "LANGUAGE",
        "GINTUI_DATABASE",
    ):
        monkeypatch.delenv(name, raising=False)
    home = {"GINTUI_HOME": str(tmp_path / "home"), "LOGNAME": "north", "TERM": "xterm-256color"}
    for name, value in (home | {"TZ": "UTC", "LANG": "C.UTF-8", "PYTHONUTF8": "1"}).items():
        monkeypatch.setenv(name, value)
    if os.name == "posix":
        time.tzset()
    set_language("en")
    return Folders.of_user()
