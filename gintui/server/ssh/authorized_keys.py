"""The authorized keys file: which keys may play, by the rules of sshd(8)."""

import re
from base64 import b64decode
from functools import lru_cache
from pathlib import Path
from time import time
from unicodedata import normalize

import asyncssh
from msgspec import Struct

from gintui.engine.errors import N_
from gintui.server.log import log, quoted
from gintui.server.ssh.key_options import QUOTED, KeyOptions, parse_options
from gintui.storage.errors import SaveError, in_file
from gintui.storage.json_parser import decode_text
from gintui.storage.load_match import read_bytes

NOT_LISTED = "it is not listed"
_KEY = re.compile(r"([\w@.-]+)[ \t]+([A-Za-z0-9+/=]+)(?:[ \t]|$)")
_OPTIONS = re.compile(rf'((?:{QUOTED}|[^" \t])++)[ \t]+')
_RSA_SIGNATURES = ("rsa-sha2-256", "rsa-sha2-512")
_MIN_RSA_BITS = 1024


class ListedKey(Struct, frozen=True):
    line: int
    fingerprint: str
    options: KeyOptions


def read_authorized_keys(path: Path) -> tuple[ListedKey, ...]:
    try:
        return _parse(path, decode_text(read_bytes(path)))
    except SaveError as error:
        raise in_file(path, error) from None


def why_refused(key: asyncssh.SSHKey, address: str, listed: tuple[ListedKey, ...]) -> str | None:
    """None if the key may play. The first line that is in force for this address decides."""
    reason, fingerprint = NOT_LISTED, key.get_fingerprint()
    for each in (each for each in listed if each.fingerprint == fingerprint):
        options = each.options
        if options.expiry < time():
            reason = f"line {each.line} has expired"
        elif options.addresses and not options.addresses.admits(address):
            reason = f"line {each.line} does not allow this address"
        elif options.has_command:
            return f"line {each.line} allows only a command"
        elif not options.allows_terminal:
            return f"line {each.line} allows no terminal"
        elif options.needs_verification and key.get_algorithm().startswith("sk-"):
            return f"line {each.line} has verify-required, which this server cannot check"
        else:
            return None
    return reason


# Cached, so that a skipped line is logged after each edit, and not for each key that a client offers.
@lru_cache(maxsize=1)
def _parse(path: Path, text: str) -> tuple[ListedKey, ...]:
    listed, skipped, has_a_key = [], {}, False
    # Mail and word processors change spaces. Only a line feed ends a line, and so a comment.
    for number, raw in enumerate(normalize("NFKC", text).split("\n"), 1):
        line = raw.encode("ascii", "replace").decode().strip()
        if not line or line.startswith("#"):
            continue
        options, key = _options_and_key(line)
        if key is None:
            skipped[number] = "is not a public key, and is skipped"
            continue
        has_a_key = True
        try:
            _check_size(key)
            listed.append(ListedKey(number, key.get_fingerprint(), parse_options(options)))
        except ValueError as error:
            skipped[number] = f"is skipped: {quoted(error)}"
    if skipped and not has_a_key:
        raise SaveError(N_("Not a list of public keys, one to a line"))
    for number, words in skipped.items():
        log.warning("line %d of %s %s", number, quoted(path.name), words)
    return tuple(listed)


def _options_and_key(line: str) -> tuple[str, asyncssh.SSHKey | None]:
    if key := _key_at_start(line):
        return "", key
    options = _OPTIONS.match(line)
    return (options[1], _key_at_start(line[options.end() :])) if options else ("", None)


def _key_at_start(text: str) -> asyncssh.SSHKey | None:
    found = _KEY.match(text)
    if not found:
        return None
    kind = "ssh-rsa" if found[1] in _RSA_SIGNATURES else found[1]
    try:
        # asyncssh ignores whatever follows the padding.
        b64decode(found[2], validate=True)
        return asyncssh.import_public_key(f"{kind} {found[2]}")
    except ValueError:
        return None


def _check_size(key: asyncssh.SSHKey) -> None:
    if key.get_algorithm() != "ssh-rsa":
        return
    fields = b64decode(key.export_public_key().split()[1])
    # RFC 4253, 6.6: the type, the exponent and the modulus, each after four bytes of length.
    for _field in range(2):
        fields = fields[4 + int.from_bytes(fields[:4]) :]
    if int.from_bytes(fields[4:]).bit_length() < _MIN_RSA_BITS:
        raise ValueError(f"an RSA key needs {_MIN_RSA_BITS} bits")
