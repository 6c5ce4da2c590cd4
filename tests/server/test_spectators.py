from random import Random

import pytest

from gintui import GinError, Rules
from gintui.engine.spectator import spectator_view
from gintui.play.club.terms import Terms
from gintui.play.club.watching import Watched, WatchMatch
from gintui.play.lobby import PublicMatch
from gintui.server.rpc.framing import pack
from tests.server.test_fuzz_rpc import cards_in, messages_in
from tests.support.matches import (
    DEFENCE,
    DEFENDER,
    KNOCK,
    KNOCKER,
    dealt,
    random_positions,
    with_hidden_cards_moved,
)


@pytest.mark.parametrize("rules", [Rules(target=30), Rules("modern", target=30, open_discards=True)])
def test_a_spectator_sees_only_what_both_players_see_now(rules):
    chance = Random(3)
    for match in random_positions(rules, chance):
        view, deal = spectator_view(match), match.current
        if deal.result:
            assert cards_in(view) <= cards_in(match.view(0)) & cards_in(match.view(1))
            assert {*deal.hands[0], *deal.hands[1]} <= cards_in(view)
            continue
        taken = {event.card for event in deal.events[-2:] if event.verb.value == "take"}
        assert cards_in(view) <= {*deal.pile[0 if rules.open_discards else -1 :], *taken}
        if chance.random() < 0.1 and not deal.knock:
            assert {
                pack(spectator_view(with_hidden_cards_moved(match, seat, chance))) for seat in (0, 1)
            } == {pack(view)}


async def test_a_match_is_watched_from_the_lobby_to_its_replay(club, pair):
    duel, cat = await club.duel(*pair, dealt()), await club.enter("cat")
    first, second = [await member.sit(duel) for member in pair]
    assert (await cat.room()).matches == (PublicMatch(duel, ("ann", "bob"), (0, 0)),)
    await cat.lobby.ask(WatchMatch(duel))
    await first.play("take")
    await first.play(KNOCK)
    await cat.caught_up()
    sent = [each for each in await messages_in(cat.tap.heard) if isinstance(each, Watched)]
    assert (len(sent), {str(card) for each in sent for card in cards_in(each.view)}) == (3, {"7D"})
    await second.play(DEFENCE)
    await first.go_on()
    assert (await cat.room()).matches[0].scores == (20, 0)
    # Bob has not seen the new upcard yet.
    assert (cat.lobby.watched.view.deal_number, cat.lobby.watched.view.showdown.result.points) == (1, 20)
    with pytest.raises(GinError, match="once it is over"):
        await cat.lobby.public_match(duel)
    await pair[1].library.resign(duel, 1)
    assert (await cat.room()).matches == (PublicMatch(duel, ("ann", "bob"), (20, 0), is_over=True),)
    archive = await cat.lobby.public_match(duel)
    assert (archive.match.deals, archive.own_seat) == (
        dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE).deals,
        None,
    )


async def test_a_private_match_a_bots_match_and_ones_own_cannot_be_watched(club, pair):
    private = await club.duel(
        *pair, dealt(KNOCKER, DEFENDER, "take", KNOCK, DEFENCE), terms=Terms(is_public=False)
    )
    await pair[0].sit(private)
    cat = await club.enter("cat")
    assert (await cat.room()).matches == ()
    await pair[0].library.resign(private, 0)
    for match_id in (private, await pair[0].keep(dealt()), "\0"):
        for attempt in (cat.lobby.ask(WatchMatch(match_id)), cat.lobby.public_match(match_id)):
            with pytest.raises(GinError, match="not public"):
                await attempt
    with pytest.raises(GinError, match="your own match"):
        await pair[0].lobby.ask(WatchMatch(await club.duel(*pair, dealt())))
