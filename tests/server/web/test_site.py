"""The web port, as a page's requests and socket see it."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress

import aiohttp
import pytest
from hypothesis import strategies as st

from gintui.server.web import messages
from tests.server.fuzzing import fuzz, values
from tests.support.commands import run_here
from tests.support.server import eventually

pytestmark = pytest.mark.usefixtures("one_parser")
SECRET, DOWN = "a" * 43, "\x1b[B"


class Page:
    def __init__(self, socket):
        self.socket, self.output, self.messages = socket, "", []

    async def keys(self, text):
        await self.socket.send_json(["stdin", text])

    async def sees(self, words):
        """In the output or a message, since the last words were seen."""
        self.output = ""
        async with asyncio.timeout(30):
            while words not in self.output:
                data = (await self.socket.receive()).data
                assert isinstance(data, bytes | str), f"ended without {words!r}: {self.output[-300:]}"
                self.output += data.decode(errors="replace") if isinstance(data, bytes) else data
                self.messages += [json.loads(data)] if isinstance(data, str) else []
        return True


@asynccontextmanager
async def opened(server, secret=SECRET, headers=None, **start):
    address = f"http://127.0.0.1:{server.web_port}"
    headers = {"Origin": address, "Cookie": f"gintui={secret}"} | (headers or {})
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{address}/socket", headers=headers) as socket,
    ):
        await socket.send_json({"width": 80, "height": 24} | start)
        yield Page(socket)


async def get(server, path="/", **headers):
    async with (
        aiohttp.ClientSession() as http,
        http.get(f"http://127.0.0.1:{server.web_port}{path}", headers=headers) as response,
    ):
        return response, await response.read()


async def choose_a_name(page, name, has_a_code=False):
    await page.sees("Choose a name to keep them")
    await page.keys(f"{DOWN * 3}\r{DOWN * has_a_code}\r{name}\r")


@pytest.fixture
def site(serve, tmp_path, request):
    with serve(tmp_path, "--web", 0, *getattr(request, "param", ())) as server:
        yield server
    assert "fault" not in server.log


@pytest.mark.parametrize("site", [("--name", "<b>Gin</b>")], indirect=True)
async def test_the_page_names_no_other_host_and_sets_a_guarded_cookie(site):
    response, body = await get(site)
    cookie = response.cookies["gintui"]
    assert (cookie["httponly"], cookie["samesite"], len(cookie.value), bool(cookie["secure"])) == (
        True,
        "Lax",
        43,
        False,
    )
    assert (await get(site, Cookie=f"gintui={SECRET}"))[0].cookies["gintui"].value == SECRET
    assert (
        "default-src 'none'" in response.headers["Content-Security-Policy"],
        b"<b>" in body,
        b"//" in body,
    ) == (True, False, False)
    files = re.findall(r'"(static/.*?)"', body.decode())
    assert [(await get(site, f"/{name}"))[0].status for name in (*files, "static/..%2Fpage.py")] == [
        200
    ] * 5 + [404]
    assert "接続" in (await get(site, **{"Accept-Language": "ja,en"}))[1].decode()
    assert (await get(site, Host="gin.example.org"))[0].status == 421


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "null", ""])
async def test_a_socket_from_another_origin_is_refused(site, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        async with opened(site, headers={"Origin": origin}):
            pass


async def test_a_name_makes_an_account_of_which_only_a_hash_is_stored_and_a_ban_applies(site, capsys):
    async with opened(site) as page:
        await choose_a_name(page, "ann")
        await page.sees("You are ann in this browser")
    assert [(kind, key[:8]) for kind, key in site.sql("SELECT kind, fingerprint FROM keys")] == [
        ("browser", "browser:")
    ]
    stored = b"".join(path.read_bytes() for path in site.data.root.glob("gintui.sqlite*"))
    assert (SECRET.encode() in stored, SECRET in site.log) == (False, False)
    async with opened(site) as page:
        await page.sees("ann")
        run_here(capsys, "accounts", "ban", "ann")
        await page.sees("closed this account")
    async with opened(site) as page:
        await page.sees("closed this account")
    assert page.messages == [["end", "The operator has closed this account"]]


async def test_a_code_links_a_browser_to_an_ssh_key_and_it_can_unlink_itself(site, capsys):
    async with site.client("ann") as terminal:
        await terminal.sees("Lobby")
    (issued,) = run_here(capsys, "accounts", "code", "ann", "--json").objects
    async with opened(site) as page:
        await choose_a_name(page, issued["code"], has_a_code=True)
        await page.sees("You are ann in this browser")
        await page.keys("\x1b[A\x1b[A\r\x1b[A\r\x1b[F")
        await page.sees("A browser, linked")
        await page.keys(f"\r{DOWN}\r")
        await page.sees("You are player (guest) in this browser")
    assert site.sql("SELECT kind FROM keys") == [("ssh-ed25519",)]


@pytest.mark.parametrize("site", [("--private",)], indirect=True)
async def test_a_private_server_asks_for_an_invitation(site, capsys):
    (issued,) = run_here(capsys, "club", "invite", "--json").objects
    for start, words in (
        ({}, '["code", ""]'),
        ({"code": "AAAA-AAAA"}, "wrong, used"),
        (issued | {"name": "ann"}, "Lobby"),
        ({}, "ann"),
    ):
        async with opened(site, **start) as page:
            await page.sees(words)
    async with opened(site, "b" * 43, **issued) as page:
        await page.sees("wrong, used")
    assert site.sql("SELECT name FROM accounts") == [("ann",)]


@pytest.mark.parametrize(
    "site", [("--max-per-address", 1), ("--max-per-address", 1, "--trust-proxy")], indirect=True
)
async def test_a_forwarded_address_counts_only_when_the_proxy_is_trusted(site):
    is_trusted, forwarded = "--trust-proxy" in site._flags, {"X-Forwarded-For": "192.0.2.1, 192.0.2.7"}
    async with opened(site, headers=forwarded) as first:
        await first.sees("Lobby")
        async with opened(site, "b" * 43, forwarded) as second:
            await second.sees("from one address" if is_trusted else "Lobby")
    assert ("192.0.2.7" in site.log, "192.0.2.1" in site.log) == (is_trusted, False)
    assert (
        bool((await get(site, **{"X-Forwarded-Proto": "https"}))[0].cookies["gintui"]["secure"]) == is_trusted
    )


@pytest.mark.parametrize("site", [("--trust-proxy", "--login-seconds", 1)], indirect=True)
async def test_sizes_rates_and_silence_are_limited(site, monkeypatch):
    from gintui.server.rate_limit import TokenBucket

    reader, writer = await asyncio.open_connection("127.0.0.1", site.web_port)
    monkeypatch.setattr("gintui.server.rate_limit.web_requests", lambda: TokenBucket(0.001, 2))
    assert [(await get(site, **{"X-Forwarded-For": "192.0.2.7"}))[0].status for _ in range(3)] == [
        200,
        200,
        429,
    ]
    for sent, words in ((['["stdin", "%s"]' % ("x" * 9000)] * 9, "far more than"), (["[1]"], "cannot read")):
        async with opened(site) as page:
            await page.sees("Lobby")
            for text in sent:
                await page.socket.send_str(text)
            await page.sees(words)
    async with opened(site) as page:
        await page.keys("x" * messages.MAX_BYTES)
        async for _ in page.socket:
            pass
    assert (page.socket.closed, await reader.read()) == (True, b"")
    writer.close()
    eventually(lambda: len(site.family) == 1)


async def test_a_second_tab_takes_a_guests_game_over_and_a_link_opens_a_position(site):
    async with opened(site) as first:
        await first.sees("Lobby")
        await first.keys("\r\r")
        await first.sees('"match/')
        async with opened(site, link=first.messages[-1][2]) as second:
            assert (await second.sees("Deadwood"), await first.sees("connected from somewhere else")) == (
                True,
                True,
            )
    for link, words in (
        ("position/hand%20AS%20AH%20AD%207S%207H%207C%202C%203C%205S%206H%20QC", "Analysis"),
        ("tournament/7", "There is no tournament 7"),
        ("table/AAA-AAA", "wrong, used"),
        ("match/%00", "not public"),
        ("%1b[2J", "leads nowhere"),
    ):
        async with opened(site, link=link) as page:
            await page.sees(words)


@fuzz(
    200,
    sent=st.text(max_size=30)
    | values.map(json.dumps)
    | st.tuples(st.sampled_from(["stdin", "resize"]), values).map(json.dumps),
)
async def test_any_text_is_a_message_or_is_unreadable(sent):
    for read in (messages.read_start, messages.read_input):
        try:
            message = read(sent)
        except messages.UNREADABLE:
            continue
        assert not isinstance(message, messages.Keys) or isinstance(message.text.encode(), bytes)
        assert not isinstance(message, messages.Resize) or 0 < message.size.width <= 10_000


async def reconnected(site, page):
    """The link that the page would come back with, once the server has seen it go."""
    await page.socket.close()
    eventually(lambda: site.log.count(" is on") == site.log.count(" left"))
    return {"link": [each for each in page.messages if each[0] == "show"][-1][2]}


async def test_a_guest_who_drops_returns_to_a_daily_deal(site):
    async with opened(site, link="daily/2") as page:
        await page.sees('"daily/2"')
        start = await reconnected(site, page)
    async with opened(site, **start) as page:
        assert await page.sees("Deadwood")


@pytest.mark.parametrize("site", [("--max-connections", 1)], indirect=True)
async def test_a_guest_who_reconnects_is_not_counted_twice(site):
    async with opened(site) as first:
        await first.sees("Lobby")
        async with opened(site) as second:
            assert await second.sees("Lobby")


async def test_a_flood_of_pings_closes_the_socket(site):
    async with opened(site) as page:
        await page.sees("Lobby")
        with suppress(ConnectionError):
            for _ in range(8000):
                await page.socket.ping(b"x" * 120)
        eventually(lambda: " left" in site.log)


@pytest.mark.parametrize("header", [f'x="a; gintui={SECRET}; y=b"', f"gintui={SECRET}; gintui=x"])
async def test_another_cookie_does_not_replace_the_accounts(site, header):
    response, _ = await get(site, Cookie=header)
    assert response.cookies["gintui"].value == SECRET
