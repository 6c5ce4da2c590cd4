"""What must be true of the files, whatever the monkey has done."""

import io
from argparse import Namespace
from contextlib import redirect_stderr, redirect_stdout

from gintui import load
from gintui.cli import check
from gintui.engine.view import seen_by
from tests.support.positions import damaged_save


class CheckFailed(Exception):
    pass


def saves_in(root):
    """Matches in play, deleted or on the server, and the exports that are not transcripts."""
    kept = (path for folder in ("saves", "trash") for path in root.glob(f"home/**/{folder}/*.json"))
    exported = (path for path in root.glob("files/**/*") if path.suffix.lower() not in (".txt", ".md"))
    whole = (path for path in (*kept, *exported) if path.is_file() and path.suffix != ".tmp")
    return [path for path in whole if path.read_bytes() != damaged_save()]


class SaveChecker:
    def __init__(self):
        self._passed = set()

    def __len__(self):
        return len(self._passed)

    def check(self, root):
        for path in saves_in(root):
            if (content := hash(path.read_bytes())) not in self._passed:
                with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as complaint:
                    status = check.run(Namespace(files=[str(path)], json=False))
                if status:
                    raise CheckFailed(f"a save fails the check: {complaint.getvalue()}")
                self._passed.add(content)


def save_that_holds(root, shown):
    for path in sorted(saves_in(root), key=lambda path: -path.stat().st_mtime):
        match = load(path).match
        if len(match.deals) >= shown.deal and (match.sheet.resigned is not None or not shown.resigned):
            deal = match.deals[shown.deal - 1]
            events = tuple(repr(seen_by(shown.seat, event)) for event in deal.events[: len(shown.events)])
            if (str(deal.first_upcard), events) == (shown.first_upcard, shown.events):
                return path
    raise CheckFailed(f"a move is lost: no save holds {shown}")
