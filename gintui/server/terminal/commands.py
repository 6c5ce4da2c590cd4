"""The commands that a client may give: "plain" to play in plain lines, and three in place of playing.

No shell reads them.
"""

from typing import Literal

from msgspec import Struct

from gintui.engine.errors import N_, GinError

_MAX_LENGTH = 300


class Command(Struct, frozen=True):
    name: Literal["matches", "export", "import"]
    as_json: bool = False
    match_id: str = ""
    input: bytes = b""


def is_plain(line: str) -> bool:
    return line.strip() == "plain"


def parse_command(line: str) -> Command:
    match line.split() if len(line) <= _MAX_LENGTH else []:
        case ["matches", *rest] if rest in ([], ["--json"]):
            return Command("matches", as_json=bool(rest))
        case ["export", match_id]:
            return Command("export", match_id=match_id)
        case ["import", *rest] if rest in ([], ["--json"]):
            return Command("import", as_json=bool(rest))
    raise GinError(N_('This server runs no commands but "plain", "matches", "export ID" and "import"'))
