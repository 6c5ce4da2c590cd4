"""How a client's key is known, and the host key, which is in the database so that all nodes share it."""

import os
from pathlib import Path

import asyncssh

from gintui.engine.errors import N_
from gintui.server.accounts.model import PublicKey
from gintui.server.db import server_values
from gintui.server.db.database import Transaction
from gintui.storage.errors import SaveError, in_file
from gintui.storage.load_match import read_bytes


def public_key(key: asyncssh.SSHKey) -> PublicKey:
    return PublicKey(key.get_fingerprint(), key.get_algorithm())


def host_key(tx: Transaction, file: Path) -> asyncssh.SSHKey:
    """Made once, unless `file` has one. A damaged one is never replaced, as every player's ssh would warn."""
    stored = server_values.get(tx, server_values.HOST_KEY)
    try:
        data = stored or (read_bytes(file) if os.path.lexists(file) else _new_key())
        key = asyncssh.import_private_key(data)
    except SaveError as error:
        raise in_file(file, error) from None
    except ValueError:
        cause = SaveError(N_("Not a private key that can be read without a passphrase"))
        raise in_file(server_values.HOST_KEY if stored else file, cause) from None
    if not stored:
        server_values.put(tx, server_values.HOST_KEY, data)
    return key


def _new_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()
