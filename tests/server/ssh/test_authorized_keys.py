"""Which lines of an authorized keys file let a key play. The tables agree with OpenSSH 9.2's sshd."""

import re
import time
from base64 import b64encode
from datetime import UTC, datetime

import asyncssh
import pytest
from asyncssh.packet import MPInt, String

from gintui.server.log import log
from gintui.server.ssh import authorized_keys
from gintui.server.ssh.authorized_keys import read_authorized_keys, why_refused

KEY, OTHER = (asyncssh.generate_private_key("ssh-ed25519").convert_to_public() for _ in range(2))

ADMITTED = r"""
KEY
  KEY a comment with a " quote
,pty,, KEY
restrict,pty KEY
NO-PTY,Pty KEY
no-agent-forwarding,no-port-forwarding,no-X11-forwarding,no-user-rc KEY
agent-forwarding,port-forwarding,X11-forwarding,user-rc KEY
no-touch-required,verify-required KEY
environment="A=b, \"c\"",environment="B=" KEY
permitopen="192.0.2.1:80",permitopen="[::1]:*",permitlisten="8080",permitlisten="localhost:22" KEY
tunnel="0",tunnel="any" KEY
expiry-time="29990101" KEY
expiry-time="299901010000Z",EXPIRY-TIME="29990101000059" KEY
From="127.0.0.1" KEY
from="127.1" KEY
from="127.0.0.?" KEY
from="192.0.2.1,127.*" KEY
from="127.0.0.0/8,!127.0.0.2" KEY
from="!localhost,*" KEY
from="192.0.2.1" KEY; KEY
expiry-time="20200101" KEY; KEY
@revoked KEY; KEY
KEY; no-pty KEY
""".strip().splitlines()

REFUSED = {
    "OTHER": "it is not listed",
    "# KEY": "it is not listed",
    "# was\u2028KEY": "it is not listed",
    "OTHER KEY": "it is not listed",
    'From="192.0.2.1" KEY': "line 1 does not allow this address",
    'from="localhost" KEY': "line 1 does not allow this address",
    'from="!192.0.2.1" KEY': "line 1 does not allow this address",
    'from="*,!127.0.0.1" KEY': "line 1 does not allow this address",
    'from="!127.0.0.0/8,127.0.0.1" KEY': "line 1 does not allow this address",
    'from="127.0.0.1,!127.*" KEY': "line 1 does not allow this address",
    'from="127.0.0.[01]" KEY': "line 1 does not allow this address",
    'from="192.0.2.1, 127.0.0.1" KEY': "line 1 does not allow this address",
    'from="127.0.0.0/255.0.0.0" KEY': "line 1 does not allow this address",
    'from="::/0" KEY': "line 1 does not allow this address",
    'expiry-time="20200101" KEY': "line 1 has expired",
    'Expiry-Time="20200101Z",expiry-time="29990101" KEY': "line 1 has expired",
    'Command="backup" KEY': "line 1 allows only a command",
    "restrict KEY": "line 1 allows no terminal",
    "pty,restrict KEY": "line 1 allows no terminal",
    "OTHER; No-Pty KEY; KEY": "line 2 allows no terminal",
}

SKIPPED = r"""
@revoked KEY
@cert-authority KEY
cert-authority KEY
Cert-Authority KEY
principals="ann" KEY
ann KEY
example.org KEY
no-restrict KEY
pty="yes" KEY
pty pty KEY
from KEY
from=127.0.0.1 KEY
from="127.0.0.1 KEY
from="127.0.0.1\" KEY
from="127.0.0.1"pty KEY
from="127.0.0.1",from="127.0.0.1" KEY
from="" KEY
from="127.0.0.1," KEY
from="127.0.0.1,!" KEY
from="127.0.0.1/8" KEY
from="127.0.0.1,192.0.2.0/33" KEY
expiry-time="2999-01-01" KEY
expiry-time="29991301" KEY
expiry-time="2999010100" KEY
environment="A" KEY
environment="A-B=c" KEY
permitopen="80" KEY
permitopen="host:0" KEY
permitlisten="65536" KEY
tunnel="x" KEY
KEY=x
""".strip().splitlines()


def text_of(lines, key=KEY):
    def written(word):
        return (key if word[0] == "KEY" else OTHER).export_public_key().decode().strip()

    return re.sub("KEY|OTHER", written, lines).replace("; ", "\n") + "\n"


@pytest.fixture
def warned(monkeypatch):
    lines = []
    monkeypatch.setattr(log, "warning", lambda words, *values: lines.append(words % values))
    return lines


@pytest.fixture
def refusal(tmp_path):
    def of(lines, address="127.0.0.1", key=KEY):
        (tmp_path / "listed").write_text(text_of(lines, key), "utf-8")
        return why_refused(key, address, read_authorized_keys(tmp_path / "listed"))

    return of


@pytest.mark.parametrize("lines", ADMITTED)
def test_a_line_admits_its_key(refusal, lines):
    assert refusal(lines) is None


@pytest.mark.parametrize(("lines", "reason"), REFUSED.items())
def test_a_key_is_refused_with_the_reason(refusal, warned, lines, reason):
    assert (refusal(lines), warned) == (reason, [])


@pytest.mark.parametrize("line", SKIPPED)
def test_a_line_that_is_not_understood_is_skipped_and_logged_once(refusal, warned, line):
    assert [refusal(f"OTHER; {line}") for _login in range(2)] == ["it is not listed"] * 2
    (warning,) = warned
    assert warning.startswith('line 2 of "listed" is ')


def test_a_file_whose_only_key_is_skipped_admits_nobody_and_says_why(refusal, warned):
    assert refusal("@revoked KEY") == "it is not listed"
    assert warned == ['line 1 of "listed" is skipped: "not an option: @revoked"']


@pytest.mark.parametrize(
    ("patterns", "address", "is_admitted"),
    [
        ("2001:DB8::/32", "2001:db8::7", True),
        ("2001:db8:0::7", "2001:db8::7", True),
        ("2001:DB8:*", "2001:db8::7", True),
        ("2001:db8::/32,!2001:db8::7", "2001:db8::7", False),
        ("0.0.0.0/0", "2001:db8::7", False),
        ("192.0.2.0/24", "::ffff:192.0.2.7", True),
        ("*,!192.0.2.*", "::ffff:192.0.2.7", False),
    ],
)
def test_from_with_ipv6(refusal, patterns, address, is_admitted):
    assert (refusal(f'from="{patterns}" KEY', address) is None) == is_admitted


@pytest.fixture
def in_japan():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("in_japan")
@pytest.mark.parametrize("timespec", ["203001020900", "20300102090000", "20300102Z"])
def test_a_key_expires_in_local_time_or_in_utc_with_no_edit_to_the_file(refusal, monkeypatch, timespec):
    expiry = datetime(2030, 1, 2, tzinfo=UTC).timestamp()
    for now, reason in ((expiry, None), (expiry + 1, "line 1 has expired")):
        monkeypatch.setattr(authorized_keys, "time", lambda now=now: now)
        assert refusal(f'expiry-time="{timespec}" KEY') == reason


def public_key(kind, *fields):
    return asyncssh.import_public_key(f"{kind} {b64encode(String(kind) + b''.join(fields)).decode()}")


@pytest.mark.parametrize(("bits", "reason"), [(1023, "it is not listed"), (1024, None)])
def test_an_rsa_key_needs_1024_bits(refusal, bits, reason):
    assert refusal("KEY", key=public_key("ssh-rsa", MPInt(65537), MPInt((1 << bits) - 1))) == reason


def test_a_fido_key_that_must_give_a_pin_is_refused(refusal):
    key = public_key("sk-ssh-ed25519@openssh.com", String(KEY.public_data[-32:]), String("ssh:"))
    assert refusal("KEY", key=key) is None
    assert "verify-required" in refusal("verify-required KEY", key=key)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_listed_key_counts_whatever_its_comment_and_a_bad_line_is_named(tmp_path, warned, encoding):
    line = KEY.export_public_key().decode().strip().replace(" ", "\N{NO-BREAK SPACE}")
    (tmp_path / "listed").write_text(
        f"# friends\r\n{line} josé@laptop\r\n{line[:40]}\r\n", encoding, newline=""
    )
    assert why_refused(KEY, "127.0.0.1", read_authorized_keys(tmp_path / "listed")) is None
    assert warned == ['line 3 of "listed" is not a public key, and is skipped']
