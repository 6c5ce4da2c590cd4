import pytest

from gintui import GinError, Rules
from gintui.play.club.chat import LOBBY, MAX_LENGTH, Relation, Say, SetRelation
from gintui.play.club.watching import WatchMatch
from tests.support.commands import run_here
from tests.support.matches import dealt

pytestmark = pytest.mark.usefixtures("time", "one_parser")


async def heard(member, room=LOBBY):
    await member.caught_up()
    return [f"{line.name}: {line.text}" for line in member.lobby.chat(room)]


@pytest.fixture
async def in_the_lobby(club, pair):
    members = *pair, await club.enter("cat")
    for member in members:
        await member.lobby.load()
    return members


async def test_players_and_spectators_never_hear_each_other_and_a_latecomer_reads_back(club, pair):
    duel, cat, dan = await club.duel(*pair, dealt()), await club.enter("cat"), await club.enter("dan")
    await pair[0].sit(duel)
    await cat.lobby.ask(WatchMatch(duel))
    await pair[0].lobby.ask(Say(duel, "I have three nines"))
    await cat.lobby.ask(Say(duel, "take it"))
    with pytest.raises(GinError, match="not in that room"):
        await dan.lobby.ask(Say(duel, "hello"))
    await pair[1].sit(duel)
    await dan.lobby.ask(WatchMatch(duel))
    assert [await heard(each, duel) for each in (*pair, cat, dan)] == [["ann: I have three nines"]] * 2 + [
        ["cat: take it"]
    ] * 2


async def test_a_message_is_only_text_and_is_limited_in_length_and_rate(club, in_the_lobby, time):
    ann, bob, _cat = in_the_lobby
    await ann.lobby.ask(Say(LOBBY, " \x1b[2J{name}\u202e'; --\nbob: hi\0 "))
    assert await heard(bob) == ["ann: [2J{name}'; -- bob: hi"]
    for text, is_phrase, refusal in (
        ("x" * (MAX_LENGTH + 1), False, "at most 200"),
        ("\x07", False, "Type a"),
        ("any", True, "Type a"),
    ):
        with pytest.raises(GinError, match=refusal):
            await ann.lobby.ask(Say(LOBBY, text, is_phrase))
    for _ in range(4):
        await ann.lobby.ask(Say(LOBBY, "x" * MAX_LENGTH))
    await (ann := await club.enter("ann")).lobby.load()
    with pytest.raises(GinError, match="too many messages"):
        await ann.lobby.ask(Say(LOBBY, "hello", True))
    time.now += 10
    await ann.lobby.ask(Say(LOBBY, "again"))
    assert len(await heard(bob)) == 6


async def test_a_guest_has_only_the_phrases(club, in_the_lobby):
    await (guest := await club.enter("eve", guest=True)).lobby.load()
    with pytest.raises(GinError, match="only the phrases"):
        await guest.lobby.ask(Say(LOBBY, "hello"))
    await guest.lobby.ask(Say(LOBBY, "hello", True))
    assert await heard(in_the_lobby[0]) == ["eve (guest): hello"]


async def test_muting_hides_old_and_new_talk_until_it_is_undone(club, in_the_lobby):
    ann, bob, cat = in_the_lobby
    await bob.lobby.ask(Say(LOBBY, "one"))
    await ann.lobby.ask(SetRelation("bob", Relation.MUTED))
    await (ann := await club.enter("ann")).lobby.load()
    await bob.lobby.ask(Say(LOBBY, "two"))
    assert (await heard(ann), await heard(cat)) == ([], ["bob: one", "bob: two"])
    await bob.lobby.open_challenge(Rules(), invited="ann")
    await ann.lobby.ask(SetRelation("bob", None))
    assert await heard(ann) == await heard(cat)


async def test_a_block_ends_invitations_and_keeps_both_from_each_others_tables_even_after_linking(
    club, in_the_lobby
):
    ann, bob, cat = in_the_lobby
    await bob.lobby.open_challenge(Rules(), invited="ann")
    await ann.lobby.ask(SetRelation("bob", Relation.BLOCKED))
    await ann.lobby.open_challenge(Rules())
    (table,) = (await ann.room()).challenges
    for attempt in (bob.lobby.join(table.number), bob.lobby.open_challenge(Rules(), invited="ann")):
        with pytest.raises(GinError, match="has blocked"):
            await attempt
    await bob.lobby.link(await cat.lobby.link_code())
    with pytest.raises(GinError, match="has blocked"):
        await cat.lobby.join(table.number)


async def test_the_operator_silences_a_member(club, in_the_lobby, capsys):
    ann, bob, _cat = in_the_lobby
    assert run_here(capsys, "accounts", "silence", "bob").out == "bob is silenced\n"
    with pytest.raises(GinError, match="has silenced you"):
        await bob.lobby.ask(Say(LOBBY, "hello", True))
    run_here(capsys, "accounts", "unsilence", "bob")
    await bob.lobby.ask(Say(LOBBY, "sorry"))
    assert await heard(ann) == ["bob: sorry"]
