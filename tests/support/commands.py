"""Runs a command, in this process or in a subprocess."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from unittest.mock import patch

from gintui.cli.main import main

GINTUI = (sys.executable, "-m", "gintui")


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refused_with(self, words):
        """Bad input: status 1, and one line on stderr that names the cause."""
        assert (self.status, self.err.count("\n")) == (1, 1), self
        assert words in self.err
        return True


def run_here(capsys, *arguments, stdin=None):
    if stdin is not None:
        with tempfile.TemporaryFile("w+") as file, patch("sys.stdin", file):
            file.buffer.write(stdin)
            file.seek(0)
            return run_here(capsys, *arguments)
    status = main(list(map(str, arguments)))
    return Ran(status, *capsys.readouterr())


def run_in_subprocess(*arguments, stdin=b"", **options):
    done = subprocess.run(
        [*GINTUI, *map(str, arguments)], input=stdin, capture_output=True, timeout=60, **options
    )
    return Ran(done.returncode, done.stdout.decode(), done.stderr.decode())
