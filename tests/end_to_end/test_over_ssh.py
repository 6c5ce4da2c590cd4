"""The real server and the real OpenSSH client."""

import os
import re
import secrets
import signal
import subprocess
import time
from contextlib import ExitStack
from functools import partial

import pytest

from gintui.text.phrases import card_name
from tests.support import fixed_cards
from tests.support.club import cards_open_to
from tests.support.commands import run_here
from tests.support.server import Server, eventually, is_gone, slow_line, thread_servers
from tests.support.terminal import next_key, pick, press

SAME_CARDS_EVERY_TIME = "import secrets, tests.support.fixed_cards as f; secrets.token_bytes = f.token_bytes"
in_its_own_process = pytest.mark.parametrize("server", ["process"], indirect=True)
CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]")
EMBLEM = re.compile("[ ▐▌]+".join(("7♠", "7♥", "7♣", "J♦", "Q♦", "K♦")))
LEAVES_THE_FULL_SCREEN = b"\x1b[?1049l"


@pytest.fixture(scope="module")
def serve():
    with thread_servers() as start:
        yield start


@pytest.fixture
def server(request, serve, tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", fixed_cards.token_bytes)
    start = partial(Server, prelude=SAME_CARDS_EVERY_TIME) if hasattr(request, "param") else serve
    with start(tmp_path) as server:
        yield server
    assert "fault" not in server.log.replace("through a fault", "")
    assert not CARD.search(server.log)


@pytest.fixture
def ssh(server):
    with ExitStack() as terminals:
        yield lambda *arguments, **options: terminals.enter_context(server.ssh(*arguments, **options))


def at_a_bots_table(terminal):
    pick(terminal, "New match")
    pick(terminal, "Deal the cards")
    terminal.wait_until(lambda: next_key(terminal) and "Deadwood" in terminal.text)
    return terminal


def seat_together(ann, bob):
    """For a match to one point."""
    for label in ("Lobby", "Open a table", "House rules"):
        pick(ann, label)
    ann.wait_for("Knock limit")
    ann.send("1\r")
    ann.settle()
    ann.send("\x1b")
    pick(ann, "Open the table")
    ann.wait_for("Your table")
    bob.wait_for("1 table open")
    pick(bob, "Lobby")
    pick(bob, "Standard*")
    bob.wait_for("ann's table")
    bob.send("\r")
    for terminal in (ann, bob):
        terminal.wait_for("Deadwood")


def move_once(server, terminals):
    """Whoever's turn it is presses keys until the server has their move."""
    before = server.duel
    mover = terminals[before.turn or 0]
    deadline = time.monotonic() + 30
    while server.duel == before:
        assert time.monotonic() < deadline, mover.text
        mover.settle(0.02)
        # The screen may already show the next move, as a defence can play itself.
        if (key := next_key(mover)) and server.duel == before:
            shown = mover.text
            mover.send(key)
            mover.read(0.5)
            mover.settle(0.03) if mover.text == shown else None
    for terminal in terminals:
        terminal.settle(0.02)


def cards_sent_to(terminal):
    """Not the menus' emblem, nor the cut for the deal, which has a shuffle of its own."""
    # The screen too, since a card that replaces another may be sent as its rank alone.
    sent = re.sub(r"\x1b\[[\d;]*m", "", terminal.output.decode(errors="ignore")) + terminal.text
    return set(CARD.findall(re.sub(r"won the cut, \S+ to \S+", "", EMBLEM.sub("", sent))))


def test_a_stranger_plays_a_bot_resizes_drops_and_returns(server, ssh, folders):
    ann = at_a_bots_table(ssh("ann", "-C"))
    for _ in range(4):
        press(ann, next_key(ann))
    shown = ann.text
    ann.resize(132, 40)
    ann.wait_for("To go")
    ann.resize(80, 24)
    ann.wait_until(lambda: ann.text == shown)
    ann.kill()
    eventually(lambda: len(server.family) == 1)

    impostor = ssh("ann", key="eve")
    pick(impostor, "Start anew")
    assert (impostor.wait_for("New match"), "ann2" in impostor.text) == (True, True)
    assert "Continue" not in impostor.text
    hanging = ssh("whoever", key="ann")
    pick(hanging, "Continue")
    hanging.wait_until(lambda: hanging.text == shown)
    hanging.kill(signal.SIGSTOP)
    again = ssh("ann")
    pick(again, "Continue")
    again.wait_until(lambda: again.text == shown)
    hanging.kill(signal.SIGCONT)
    assert (hanging.wait_for_exit(), hanging.wait_for("connected from somewhere else")) == (1, True)
    again.send("q")
    assert (again.wait_for_exit(), again.is_cooked()) == (0, True)
    (match,) = server.matches()
    assert (len(match.current.moves) >= 4, folders.saves.exists()) == (True, False)


@in_its_own_process
@pytest.mark.slow
def test_two_people_play_to_the_end_though_the_server_is_killed_and_neither_is_sent_a_hidden_card(
    server, ssh, capsys
):
    fingerprint = server.host_key.get_fingerprint()
    assert f"Host key {fingerprint}\nTo play: ssh -p {server.port} NAME@127.0.0.1" in server.announced
    terminals = [ssh("ann"), ssh("bob")]
    seat_together(*terminals)
    deaths = {3: signal.SIGKILL, 6: signal.SIGTERM}
    while (match := server.duel).winner is None:
        for seat, terminal in enumerate(terminals):
            held = {*map(card_name, match.current.hands[seat])}
            terminal.wait_until(lambda: held <= cards_sent_to(terminal))  # noqa: B023
            assert cards_sent_to(terminal) <= {*map(card_name, cards_open_to(match.current, seat))}
        if death := deaths.pop(len(match.current.moves), None):
            shown, family = terminals[match.turn].text, server.family
            server.stop(death)
            eventually(lambda: all(map(is_gone, family)))  # noqa: B023
            assert all(terminal.wait_for_exit() for terminal in terminals)
            assert death is signal.SIGKILL or "The server is stopping" in terminals[0].text
            server.start()
            terminals = [ssh("ann"), ssh("bob")]
            for terminal in terminals:
                terminal.wait_for("Deadwood")
            terminals[match.turn].wait_until(lambda: terminals[match.turn].text == shown)  # noqa: B023
        move_once(server, terminals)
    assert not deaths
    for terminal in terminals:
        terminal.wait_for(f"{('ann', 'bob')[match.winner]} won the match")
        press(terminal, "\r")
        assert "Final total" in terminal.text
    (result,) = run_here(capsys, "club", "results", "--json").objects
    assert (result["players"], result["winner"]) == (["ann", "bob"], match.winner)
    assert f'result: "{("ann", "bob")[match.winner]}" beat' in server.log


@pytest.mark.slow
def test_on_a_slow_line_hasty_keys_and_clicks_make_one_move_each_and_a_drop_loses_none(server, ssh):
    def moves():
        return [move.verb.value for move in server.duel.current.moves]

    with slow_line(server.port, round_trip=0.2) as port, ExitStack() as far:
        ann, bob = ssh("ann"), far.enter_context(server.ssh("bob", port=port))
        seat_together(ann, bob)
        while server.duel.turn == 0 or len(moves()) < 2:
            move_once(server, [ann, bob])
        bob.wait_for("d Draw")
        before = len(moves())
        bob.send("ddd")
        bob.wait_for("Enter Discard")
        card = server.duel.current.hands[1][0]
        y, line = next(
            (y, line) for y, line in reversed([*enumerate(bob.lines, 1)]) if card_name(card) in line
        )
        x = line.index(card_name(card)) + 1
        bob.send(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m" * 2 + "\r\r")
        ann.wait_for(f"discarded {card_name(card)}")
        bob.kill()
        ann.wait_for("bob is away")
        assert moves()[before:] == ["draw", "discard"]
        again = far.enter_context(server.ssh("bob", port=port))
        assert (again.wait_for("ann is playing"), ann.wait_for("Your turn")) == (True, True)


def test_a_crashed_process_or_fork_server_costs_no_move_and_the_opponent_sees_who_is_away(server, ssh):
    ann = ssh("ann")
    ann.wait_for("Lobby")
    _forkserver, anns_process = server.family
    bob = ssh("bob")
    seat_together(ann, bob)
    move_once(server, [ann, bob])
    before = server.duel
    anns_process.kill()
    assert (ann.wait_for_exit(), LEAVES_THE_FULL_SCREEN in ann.output) == (1, True)
    assert ann.wait_for("Every move is saved")
    assert bob.wait_for("ann is away")
    family = server.family
    family[0].kill()
    assert bob.wait_for_exit() == 1
    eventually(lambda: all(map(is_gone, family)))
    assert ssh("bob").wait_for("ann is away")
    assert server.duel == before


def test_a_guest_is_told_how_to_stay_and_leaves_nothing_behind(server, ssh):
    guest = ssh("ann", key=False)
    assert guest.wait_for("your matches will not be kept")
    assert ("ssh-keygen" in guest.text, "ann (guest)" in guest.text) == (True, True)
    at_a_bots_table(guest)
    assert server.matches()
    guest.send("q")
    eventually(lambda: not server.sql("SELECT id FROM accounts") + server.matches())


def test_a_second_computer_is_linked_by_code_and_the_operator_bans_both(server, ssh, capsys):
    desktop, laptop = ssh("ann"), ssh("laptop")
    for terminal, entry in ((desktop, "Get a code"), (laptop, "Type a code")):
        for label in ("Settings", "Devices", entry):
            pick(terminal, label)
    desktop.wait_for("Tell nobody else")
    laptop.wait_for("Link this device")
    laptop.send(re.search(r"\w{4}-\w{4}", desktop.text)[0] + "\r")
    laptop.wait_until(lambda: "New match" in laptop.text and laptop.lines[0].rstrip().endswith(" ann"))
    assert laptop.wait_for("This key is linked: you are ann here too")
    assert desktop.wait_for("Your other computer is linked")
    assert run_here(capsys, "accounts", "ban", "ann").status == 0
    for terminal in (laptop, ssh("ann")):
        assert terminal.wait_for("The operator has closed this account")
    assert run_here(capsys, "accounts", "delete", "ann").status == 0
    eventually(lambda: not server.sql("SELECT id FROM accounts") + server.matches())


def test_openssh_is_refused_a_command_and_told_to_ask_for_a_terminal(server):
    made = server.folder / "made"
    for command, cause in (
        (server.ssh_command("ann"), 'connect with "ssh -t"'),
        ([*server.ssh_command("ann", "-tt"), f"touch {made}"], "runs no commands"),
        ([*server.ssh_command("ann", "-s"), "sftp"], "subsystem request failed"),
    ):
        done = subprocess.run(command, input="", capture_output=True, text=True, timeout=30)
        assert (done.returncode != 0, done.stdout, cause in done.stderr) == (True, "", True), done
    assert not made.exists()


def test_each_player_gets_what_their_own_terminal_can_show(ssh):
    ghostty = ssh("ann", "-oSetEnv=NO_COLOR=", env=os.environ | {"TERM": "xterm-ghostty"})
    console = ssh("bob", env=os.environ | {"TERM": "linux"})
    for terminal in (ghostty, console):
        terminal.wait_for("New match")
    assert (b"48;5;23m" in ghostty.output, "7♠" in ghostty.text) == (True, True)
    assert (b"8;5;" in console.output, "│7S" in console.text) == (False, True)
