"""The other members of the monkey's club, who play, talk and hold tournaments while it is on."""

from contextlib import suppress

from gintui.engine.errors import GinError
from gintui.play.clock import TIME_CONTROLS, now
from gintui.play.club.chat import LOBBY, PHRASES, Relation, Say, SetRelation
from gintui.play.club.terms import Terms
from gintui.play.club.tournaments import Schedule, SetEntered
from gintui.play.lobby import Seek
from gintui.play.seat import Resign
from gintui.storage.summaries import Summary
from tests.support.club_life import plan
from tests.support.matches import random_move
from tools.monkey import inputs, setup

_NAMES = ("Rival", "山田", "W" * 16)


def some_terms(chance, is_guest=False):
    clock = chance.choice((None, None, *TIME_CONTROLS))
    return Terms(clock, is_rated=not is_guest and chance.random() < 0.4, is_public=chance.random() < 0.8)


class Members:
    def __init__(self, club, chance):
        self._club, self._chance, self._all = club, chance, []
        self.links = []
        """To their matches and tournaments."""

    @property
    def rival(self):
        """The monkey's usual opponent."""
        return self._all[0]

    async def enter(self):
        self._all = [await self._club.enter(name) for name in _NAMES]
        if self._chance.random() < 0.8:
            pair = self._all[1:]
            duel = await self._club.duel(
                *pair, setup.some_match(self._chance), terms=some_terms(self._chance)
            )
            await pair[0].sit(duel)
            self.links.append(f"match/{duel}")

    async def act(self, monkey):
        """One of them does one thing."""
        weights = {self._open_a_table: 3, self._answer_a_table: 5, self._rematch: 2, self._reconnect: 1}
        weights |= {self._talk: 3, self._seek: 1, self._block: 0.3, self.hold_a_tournament: 1}
        (action,) = self._chance.choices(list(weights), list(weights.values()))
        await action(self._chance.choice((self.rival, *self._all)), monkey)

    async def play(self):
        """Each of them moves wherever it is their turn."""
        for member in self._all:
            for duel in (each for each in await _duels(member) if not each.is_over):
                with suppress(GinError):
                    await self._move(await member.sit(duel.id))

    async def hold_a_tournament(self, member, monkey):
        chance = self._chance
        kind = chance.choice(({}, {"is_rated": True}, {"duplicate_deals": 1}))
        rules = setup.some_rules(chance, ["standard", "oklahoma"])
        planned = plan(starts=now() + chance.choice((0, 20, 3600)), rounds=2, rules=rules, **kind)
        number = await member.lobby.ask(Schedule(planned))
        self.links.append(f"tournament/{number}")
        for entrant in (*self._all, *[monkey] * chance.randrange(2)):
            await entrant.lobby.ask(SetEntered(number, True))

    async def _move(self, chair):
        for _ in range(3):
            view = (await chair.look()).view
            if view.decision:
                await chair.play(random_move(view, self._chance))
            elif view.result and not view.sheet.is_over:
                await chair.go_on()
            else:
                break
        if self._chance.random() < 0.02:
            await chair.send(Resign(view.seat))

    async def _open_a_table(self, member, monkey):
        invited, terms = self._chance.choice((None, monkey.lobby.name)), some_terms(self._chance)
        await member.lobby.open_challenge(setup.some_rules(self._chance), invited=invited, terms=terms)

    async def _answer_a_table(self, member, _monkey):
        if tables := (await member.room()).challenges:
            table, lobby = self._chance.choice(tables), member.lobby
            is_joined = table.host != lobby.name and self._chance.random() < 0.8
            await (lobby.join(table.number) if is_joined else lobby.close_challenge(table.number))

    async def _rematch(self, member, _monkey):
        if duels := await _duels(member):
            await member.lobby.rematch(self._chance.choice(duels).id)

    async def _reconnect(self, member, _monkey):
        await member.drop()
        self._all[self._all.index(member)] = await self._club.enter(member.account.name)

    async def _talk(self, member, _monkey):
        await member.lobby.load()
        room = self._chance.choice((LOBBY, *(duel.id for duel in await _duels(member))))
        is_phrase = self._chance.random() < 0.3
        text = self._chance.choice(list(PHRASES) if is_phrase else inputs.PASTES)
        await member.lobby.ask(Say(room, text[:300], is_phrase))

    async def _seek(self, member, _monkey):
        await member.lobby.ask(Seek(self._chance.random() < 0.8))

    async def _block(self, member, monkey):
        await member.lobby.ask(SetRelation(monkey.lobby.name, self._chance.choice((None, *Relation))))


async def _duels(member):
    return [each for each in await member.matches() if isinstance(each, Summary)]
