"""Making and reading the host key."""

import os
from pathlib import Path

import asyncssh

from gintui.engine.errors import N_
from gintui.storage.atomic_write import write_atomically
from gintui.storage.errors import SaveError, from_system, in_file


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made once. A damaged one is never replaced, as every player's ssh would warn of a changed key."""
    try:
        if not os.path.lexists(path):
            write_atomically(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        elif path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.import_private_key(path.read_bytes())
    except OSError as error:
        raise in_file(path, from_system(error)) from None
    except ValueError:
        raise in_file(
            path, SaveError(N_("Not a private key that can be read without a passphrase"))
        ) from None
