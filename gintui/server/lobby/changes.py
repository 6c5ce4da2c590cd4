"""A change of the lobby as the server sends it, and applying one in a player's process."""

from msgspec import Struct

from gintui.play.lobby import Challenge, Counts, LobbyState, OnlinePlayer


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

    def applied_to(self, state: LobbyState) -> LobbyState:
        old, name = LobbyState() if self.is_whole else state, self.own_name
        challenges = {table.number: table for table in (*old.challenges, *self.challenges)}
        players = {player.name: player for player in (*old.players, *self.players)}
        open_tables = (table for number, table in challenges.items() if number not in self.closed)
        others = (players[other] for other in players.keys() - {name, *self.gone})
        return LobbyState(
            tuple(
                sorted(open_tables, key=lambda each: (each.host != name, each.invited != name, each.number))
            ),
            tuple(sorted(others, key=lambda player: (player.name.casefold(), player.name))),
            self.counts,
        )
