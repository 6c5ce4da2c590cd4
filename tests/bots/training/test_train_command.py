"""What `gintui train` refuses before it needs torch or numba."""

import re

import pytest

from gintui.cli import train
from gintui.cli.parser import build_parser
from tests.support.commands import run_here
from tests.support.matches import ROOT

MANUAL = (ROOT / "docs" / "training.md").read_text(encoding="utf-8")


@pytest.fixture
def extra(monkeypatch):
    monkeypatch.setattr(train, "find_spec", lambda _package: True)


def test_without_its_extra_it_says_what_to_install(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(train, "find_spec", lambda _package: None)
    assert run_here(capsys, "train", tmp_path).refused_with('needs numba, torch: install the "train" extra')


@pytest.mark.usefixtures("extra")
def test_a_new_run_leaves_the_weights_of_an_old_one_alone(capsys, tmp_path):
    (weights := tmp_path / train.WEIGHTS).write_bytes(b"45 minutes")
    assert run_here(capsys, "train", tmp_path).refused_with(f"would overwrite {weights}")
    assert weights.read_bytes() == b"45 minutes"


@pytest.mark.usefixtures("extra")
def test_a_file_is_refused_as_the_folder(capsys, tmp_path):
    (file := tmp_path / "file").touch()
    assert run_here(capsys, "train", file).refused_with("Not a directory")


@pytest.mark.usefixtures("extra")
@pytest.mark.parametrize("name", ["missing.npz", "README.md", "docs"])
def test_only_weights_can_be_trained_further(name, capsys, tmp_path):
    outcome = run_here(capsys, "train", tmp_path, "--from", ROOT / name)
    assert outcome.refused_with(f"{ROOT / name} is missing, or holds no weights")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("option", ["deals", "seed"])
def test_the_manuals_ranges_from_both_sides(option, capsys):
    def parsed(number):
        return getattr(build_parser().parse_args(["train", "folder", f"--{option}={number}"]), option)

    stated = re.search(rf"`--{option} N` \| (\d+) to ([\d,]+)", MANUAL).groups()
    least, most = (int(number.replace(",", "")) for number in stated)
    assert (parsed(least), parsed(most)) == (least, most)
    for number in (least - 1, most + 1):
        with pytest.raises(SystemExit):
            parsed(number)
        assert f"--{option}" in capsys.readouterr().err
