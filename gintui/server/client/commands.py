"""Runs `matches`, `export` and `import`. They are in the player's process, so a large file delays nobody."""

import json
from collections.abc import Iterable

from gintui.server.client.library import RemoteLibrary
from gintui.server.terminal.commands import Command
from gintui.storage.encode_match import encode
from gintui.storage.load_match import decode
from gintui.storage.match_actions import public_copy
from gintui.storage.match_lines import match_fields, match_lines
from gintui.text.i18n import _
from gintui.text.phrases import printable


async def output_of(command: Command, library: RemoteLibrary) -> bytes:
    if command.name == "export":
        saved, _seat = await library.visible_save(command.match_id)
        return encode(public_copy(saved))
    if command.name == "import":
        saved = decode(command.input)
        match_id = await library.add(saved, encode(saved))
        words = _("Imported as {id}").format(id=match_id)
        return _lines([json.dumps({"id": match_id}) if command.as_json else words])
    matches = (await library.matches()).matches
    if command.as_json:
        return _lines(json.dumps({"id": match.id, **match_fields(match)}) for match in matches)
    return _lines(match_lines(matches) or [_("No matches yet")])


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{printable(line)}\n" for line in lines).encode()
