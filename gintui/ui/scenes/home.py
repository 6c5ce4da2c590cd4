"""What the home screen says of a server's other players."""

from collections.abc import Sequence

from gintui.play.lobby import Room
from gintui.storage.summaries import Summary
from gintui.text.i18n import _, ngettext
from gintui.text.phrases import Phrase, Strong
from gintui.ui.scenes.parts import short_names


def opponents(matches: Sequence[Summary]) -> tuple[str]:
    """The first one's name, and how many more there are."""
    name = short_names(matches[0].names)[1 - matches[0].own_seat]
    return (_("{name} and {count} more").format(name=name, count=len(matches) - 1) if matches[1:] else name,)


def own_score(match: Summary) -> str:
    return f"{match.scores[match.own_seat]} : {match.scores[1 - match.own_seat]}"


def bustle(room: Room, own_name: str) -> Phrase:
    """The best reason there is to go to the lobby."""
    tables = [table for table in room.tables if table.host != own_name]
    if any(table.invited for table in tables):
        return (Strong(_("an invitation")),)
    if tables:
        return (ngettext("{count} table open", "{count} tables open", len(tables)).format(count=len(tables)),)
    others = ngettext("{count} other on", "{count} others on", len(room.others))
    return (others.format(count=len(room.others)),) if room.others else ()
