"""What the log says of a client that does not get in."""

import asyncssh
import pytest

from gintui.server import rate_limit
from tests.support.server import NO_COMMON_ALGORITHM, eventually

LEFT = "left without logging in"


async def test_a_failed_handshake_is_logged_with_its_cause_and_the_clients_version(serve, tmp_path):
    with serve(tmp_path) as server:
        with pytest.raises(NO_COMMON_ALGORITHM):
            async with server.connection("ann", kex_algs="diffie-hellman-group14-sha1", client_version="old"):
                pass
        eventually(lambda: LEFT in server.log)
    assert f'{LEFT}, using "SSH-2.0-old": "No matching key exchange algorithm' in server.log
    assert "diffie-hellman-group14-sha1" in server.log


async def test_the_first_six_refused_keys_are_logged_unless_a_later_one_gets_in(serve, tmp_path):
    *unlisted, listed = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(8))
    listed.write_public_key(tmp_path / "listed")
    with serve(tmp_path, "--authorized-keys", tmp_path / "listed") as server:
        async with server.connection("ann", client_keys=[*unlisted, listed]):
            pass
        with pytest.raises(asyncssh.PermissionDenied):
            async with server.connection("bob\n\x1b", client_keys=unlisted):
                pass
        eventually(lambda: LEFT in server.log)
    assert [line.split(" ", 1)[1] for line in server.log.splitlines() if LEFT not in line] == [
        f'127.0.0.1 as "bob ": {key.get_fingerprint()} is refused: it is not listed' for key in unlisted[:6]
    ]


async def test_failed_logins_cannot_flood_the_log_or_hide_a_player(serve, tmp_path, monkeypatch):
    now = 0
    monkeypatch.setattr(rate_limit, "monotonic", lambda: now)
    asyncssh.generate_private_key("ssh-ed25519").write_public_key(tmp_path / "listed")
    keys = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(4)]

    async def fail_with_five_lines():
        with pytest.raises(asyncssh.PermissionDenied):
            async with server.connection("bob", client_keys=keys):
                pass

    with serve(tmp_path, "--authorized-keys", tmp_path / "listed") as server:
        for _ in range(22):
            await fail_with_five_lines()
        asyncssh.read_private_key(server.key("ann")).append_public_key(tmp_path / "listed")
        async with server.client("ann") as ann:
            await ann.sees("New match")
            *failures, last = server.log.splitlines()
            assert (len(failures), '"ann" is on' in last) == (100, True)
            now = 5
            await fail_with_five_lines()
            eventually(lambda: server.log.count("is refused") == 81)
    assert " 10 lines about failed logins were left out" in server.log
