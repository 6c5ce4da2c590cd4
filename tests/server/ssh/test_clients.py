"""What goes over the wire to other clients than OpenSSH."""

import os
import shutil
import subprocess
from unittest.mock import patch

import asyncssh
import pytest
from asyncssh import constants

from tests.support.server import NO_COMMON_ALGORITHM, eventually


@pytest.mark.skipif(not shutil.which("dbclient"), reason="needs Dropbear")
def test_dropbear_connects(serve, tmp_path):
    subprocess.run(["dropbearkey", "-t", "ed25519", "-f", tmp_path / "key"], check=True, capture_output=True)
    with serve(tmp_path) as server:
        command = [
            "dbclient",
            "-y",
            "-i",
            tmp_path / "key",
            "-p",
            str(server.port),
            "ann@127.0.0.1",
            "matches",
        ]
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        done = subprocess.run(command, input=b"", capture_output=True, timeout=30, env=environment)
    assert (done.returncode, done.stdout) == (0, b"No matches yet\n"), done


async def test_no_empty_packet_is_sent_and_no_cipher_that_needs_one_is_offered(serve, tmp_path):
    received, log_packet = [], asyncssh.SSHClientConnection.log_received_packet

    def note(connection, kind, *arguments):
        received.append(kind)
        log_packet(connection, kind, *arguments)

    with serve(tmp_path) as server, patch.object(asyncssh.SSHClientConnection, "log_received_packet", note):
        await server.run("ann", "matches")
        with pytest.raises(NO_COMMON_ALGORITHM):
            await server.run("ann", "matches", encryption_algs="*-cbc")
        eventually(lambda: "No matching encryption algorithm" in server.log)
    assert (constants.MSG_USERAUTH_SUCCESS in received, constants.MSG_IGNORE in received) == (True, False)
