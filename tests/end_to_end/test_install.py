"""Installing outside the checkout. Run with: pytest -m install"""

import subprocess
import sys

import pytest

from tests.support.matches import ROOT
from tests.support.terminal import Terminal, next_key, press

pytestmark = pytest.mark.install


def run(*command):
    subprocess.run(command, check=True, timeout=300)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_plays(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
        (requirement,) = tmp_path.glob("dist/*.whl")
    run(sys.executable, "-m", "venv", "env")
    run("env/bin/pip", "install", "--quiet", requirement)
    with Terminal(program=[tmp_path / "env" / "bin" / "gintui", "--pace", "instant"]) as terminal:
        terminal.wait_for("New match")
        terminal.send("\r\r")
        # The cards are random, so the first move asked for may even be a defence.
        terminal.wait_until(lambda: next_key(terminal) and "Deadwood" in terminal.text)
        press(terminal, next_key(terminal))
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
