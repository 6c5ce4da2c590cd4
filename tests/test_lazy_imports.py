"""`import gintui` loads each public name on first use."""

import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import gintui


def test_the_engine_is_imported_without_storage_the_hand_reader_the_position_or_a_table():
    program = """
import sys, gintui
print(sorted(name for name in sys.modules if name.startswith("gintui.")))
print(set(gintui.__all__) <= set(dir(gintui)))
import gintui.engine.match
print({"gintui.storage", "gintui.engine.hands", "gintui.engine.position"} & set(sys.modules))
print(len(gintui.engine.solver._SUIT_TABLE))
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.splitlines() == ["['gintui._version']", "True", "set()", "0"]


def test_type_checkers_see_the_same_objects():
    declared = {
        alias.asname or "parse_cards": getattr(import_module(node.module), alias.name)
        for node in ast.walk(ast.parse(Path(gintui.__file__).read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gintui")
        for alias in node.names
    }
    assert declared == {name: getattr(gintui, name) for name in gintui.__all__}


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="module 'gintui' has no attribute 'Position'"):
        _ = gintui.Position
