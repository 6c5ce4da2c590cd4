"""The cookie that stands for a browser. The server keeps only its hash, as it keeps a key's fingerprint."""

import re
import secrets
from base64 import b64encode
from hashlib import sha256

from aiohttp import web

from gintui.play.clock import DAY
from gintui.play.lobby import BROWSER
from gintui.server.accounts.model import PublicKey

NAME = "gintui"
_SECRET_BYTES, _SECRET = 32, re.compile(rf"(?:^|;\s*){NAME}=([\w-]{{43}})(?:;|$)", re.ASCII)
# The longest that browsers allow. Each visit renews it.
_SECONDS = 400 * DAY


def _secret(request: web.Request) -> str | None:
    """`request.cookies` can lose it beside another app's odd cookie, and it would then be replaced."""
    found = _SECRET.search(request.headers.get("Cookie", ""))
    return found[1] if found else None


def key_of(request: web.Request) -> PublicKey | None:
    if not (secret := _secret(request)):
        return None
    return PublicKey(f"{BROWSER}:{b64encode(sha256(secret.encode()).digest()).decode().rstrip('=')}", BROWSER)


def renew(request: web.Request, response: web.Response, is_secure: bool) -> None:
    """Lax, because a link from another site must arrive with it, or a new one would replace it."""
    secret = _secret(request) or secrets.token_urlsafe(_SECRET_BYTES)
    response.set_cookie(NAME, secret, max_age=_SECONDS, httponly=True, samesite="Lax", secure=is_secure)
