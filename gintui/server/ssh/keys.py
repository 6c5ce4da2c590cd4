"""Reading the host key and the authorized keys file."""

import os
from pathlib import Path
from unicodedata import normalize

import asyncssh

from gintui.engine.errors import N_
from gintui.server.log import log, quoted
from gintui.storage.atomic_write import write_atomically
from gintui.storage.errors import SaveError, from_system, in_file
from gintui.storage.json_parser import decode_text
from gintui.storage.load_match import read_bytes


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


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    """As in OpenSSH, a line that is not a key is skipped. Here it is also logged."""
    try:
        text = decode_text(read_bytes(path))
    except SaveError as error:
        raise in_file(path, error) from None
    bad = []
    # asyncssh would drop a key whose comment is not ASCII.
    lines = (
        line.encode("ascii", "replace").decode().strip() for line in normalize("NFKC", text).splitlines()
    )
    entries = {number: line for number, line in enumerate(lines, 1) if line and not line.startswith("#")}
    for number, line in entries.items():
        try:
            asyncssh.import_authorized_keys(line)
        except ValueError:
            bad.append(number)
    if bad and len(bad) == len(entries):
        raise in_file(path, SaveError(N_("Not a list of public keys, one to a line")))
    for number in bad:
        log.warning("line %d of %s is not a public key, and is skipped", number, quoted(path.name))
    good = "\n".join(line for number, line in entries.items() if number not in bad)
    return asyncssh.import_authorized_keys(good)
