"""Opens the club's screens, each once the server has sent what it shows."""

from gintui.engine.errors import N_, GinError
from gintui.play.club.members import GetProfile
from gintui.play.club.terms import CASUAL
from gintui.play.club.tournaments import ONLY_MEMBERS, GetTournament
from gintui.play.club.watching import WatchMatch
from gintui.play.library import awaiting
from gintui.play.lobby import GetLastTable, Seek, TableChoice
from gintui.storage.summaries import Summary
from gintui.ui import navigation
from gintui.ui.toolkit.screen import BaseScreen


async def play_someone(screen: BaseScreen) -> None:
    await screen.lobby.ask(Seek(True))
    screen.app.open(navigation.Seeking())


async def open_table_form(screen: BaseScreen, invited: str | None = None) -> None:
    last = await screen.lobby.ask(GetLastTable())
    choice = last or TableChoice((await screen.app.library.last_choice())[1], CASUAL, with_code=False)
    screen.app.open(navigation.TableForm(choice, invited))


async def open_member(screen: BaseScreen, name: str) -> None:
    screen.app.open(navigation.Member(await screen.lobby.ask(GetProfile(name))))


async def open_tournament(screen: BaseScreen, number: int) -> None:
    screen.app.open(navigation.Tournament(await screen.lobby.ask(GetTournament(number))))


def check_can_enter_tournaments(screen: BaseScreen) -> None:
    """Before any form is filled in. The server checks too, but cannot tell a browser's guest what to do."""
    if screen.app.is_guest and screen.lobby.welcome.is_browser:
        raise GinError(N_("Tournaments are for members: choose a name on the home screen"))
    if screen.app.is_guest:
        raise GinError(ONLY_MEMBERS)


async def open_public_match(screen: BaseScreen, match_id: str, is_over: bool) -> None:
    if is_over:
        screen.app.open(navigation.Replay(await screen.lobby.public_match(match_id)))
    else:
        await screen.lobby.ask(WatchMatch(match_id))
        screen.app.open(navigation.Spectate())


async def go_to_next_match(screen: BaseScreen, present: str | None = None) -> None:
    """From a match that also waits for the player, it goes round them all."""
    listed = (await screen.app.library.matches()).matches
    ids = [match.id for match in awaiting([each for each in listed if isinstance(each, Summary)])]
    if ids in ([], [present]):
        raise GinError(N_("No other match is waiting for you"))
    await screen.app.resume(ids[(ids.index(present) + 1) % len(ids)] if present in ids else ids[0])
