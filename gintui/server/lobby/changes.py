"""A change of the lobby as the server sends it, and applying one in a player's process."""

from msgspec import Struct

from gintui.play.lobby import Challenge, Counts, LobbyState, OnlinePlayer, PublicMatch


class LobbyChange(Struct, frozen=True, tag=True, omit_defaults=True):
    own_name: str
    counts: Counts
    is_whole: bool = False
    """It replaces all that was sent before."""
    challenges: tuple[Challenge, ...] = ()
    """New or changed, as are `players`."""
    closed: tuple[int, ...] = ()
    players: tuple[OnlinePlayer, ...] = ()
    gone: tuple[str, ...] = ()
    matches: tuple[PublicMatch, ...] = ()
    unlisted: tuple[str, ...] = ()
    next_tournament: str = ""
    tournament_changes: int = 0
    is_seeking: bool = False

    def applied_to(self, state: LobbyState) -> LobbyState:
        old, name = LobbyState() if self.is_whole else state, self.own_name
        challenges = {table.number: table for table in (*old.challenges, *self.challenges)}
        players = {player.name: player for player in (*old.players, *self.players)}
        open_tables = (table for number, table in challenges.items() if number not in self.closed)
        others = (players[other] for other in players.keys() - {name, *self.gone})
        matches = {
            match.id: match for match in (*old.matches, *self.matches) if match.id not in self.unlisted
        }
        return LobbyState(
            tuple(
                sorted(open_tables, key=lambda each: (each.host != name, each.invited != name, each.number))
            ),
            tuple(sorted(others, key=lambda player: (player.name.casefold(), player.name))),
            self.counts,
            tuple(sorted(matches.values(), key=lambda match: match.is_over)),
            self.next_tournament,
            self.tournament_changes,
            self.is_seeking,
        )
