"""The game in real Chromium. With GINTUI_SCREENSHOTS set to a folder, it leaves pictures there."""

import asyncio
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from time import monotonic

import pyte
import pytest

from gintui import load
from gintui.ui.input.guard import FIRST_REPEAT, REACTION
from tests.end_to_end.test_over_ssh import move_once
from tests.support import fixed_cards
from tests.support.terminal import KEYS, pick

pytestmark = pytest.mark.browser
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 390, "height": 740},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
# It would otherwise try to reach its maker's hosts.
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"


class Tab:
    """The terminal draws on a canvas, so its text is read from what the socket brings."""

    def __init__(self, page, is_phone):
        self.page, self.is_phone, self.errors, self.requests = page, is_phone, [], []
        self.screen, self.steps = pyte.Screen(1, 1), 0
        self.sockets = self.pings = self.pongs = 0
        page.on("websocket", self._follow)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))

    def _follow(self, socket):
        def sent(text):
            message = json.loads(text)
            self.pings += message == ["ping"]
            if size := message if isinstance(message, dict) else message[0] == "resize" and message[1]:
                self.screen.resize(size["height"], size["width"])

        def received(data):
            if isinstance(data, bytes):
                stream.feed(data)
            else:
                self.pongs += json.loads(data) == ["pong"]

        self.sockets += 1
        self.screen.reset()
        stream = pyte.ByteStream(self.screen)
        socket.on("framesent", sent)
        socket.on("framereceived", received)

    @property
    def link(self):
        return self.page.url.partition("#")[2]

    @property
    def text(self):
        return "\n".join(self.screen.display)

    async def until(self, condition):
        deadline = monotonic() + 30
        while not (found := condition()):
            assert monotonic() < deadline, f"{self.errors}\n{self.text}"
            await asyncio.sleep(0.03)
        return found

    async def sees(self, words):
        return await self.until(lambda: words in self.text)

    async def tap(self, words):
        await self.sees(words)
        # The socket's frames reach the test before the page has drawn them.
        await self.page.locator("#cover").wait_for(state="hidden")
        # A tap is refused where a card has just been.
        await asyncio.sleep(REACTION)
        await self.tap_at_once(words)

    async def tap_at_once(self, words):
        """On the lowest place where they stand."""
        await self.sees(words)
        row, line = next(
            (row, line) for row, line in reversed([*enumerate(self.screen.display)]) if words in line
        )
        box = await self.page.locator(".xterm-screen").bounding_box()
        x = box["x"] + box["width"] * (line.index(words) + len(words) / 2) / self.screen.columns
        y = box["y"] + box["height"] * (row + 0.5) / self.screen.lines
        await (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(x, y)

    async def has_keyboard(self, is_shown):
        mode = "text" if is_shown else "none"
        await self.page.locator(f"textarea[inputmode={mode}]").wait_for(state="attached")

    async def move(self):
        """One step, if there is one, of a player who throws back what they draw."""
        before, self.steps = self.text, self.steps + 1
        assert self.steps < 400, before
        offered = [
            words
            for words in ("Knock", "Pass", "Draw", "Discard", "Defend", "Show")
            if f" {words}" in self.buttons
        ]
        if offered and self.is_phone:
            await self.tap_at_once(offered[0])
        elif key := next((key for offer, key in KEYS.items() if offer in self.buttons), None):
            await self.page.keyboard.press("Enter" if key == "\r" else key)
        else:
            await asyncio.sleep(0.05)
            return
        deadline = monotonic() + 1
        await self.until(lambda: self.text != before or monotonic() > deadline)
        await asyncio.sleep(FIRST_REPEAT if "again" in self.text else 0.1)

    @property
    def buttons(self):
        return " ".join(self.screen.display[-9 if self.is_phone else -1 :])

    async def picture(self, name):
        if folder := os.environ.get("GINTUI_SCREENSHOTS"):
            await asyncio.sleep(0.3)
            await self.page.screenshot(path=Path(folder) / f"{name}.png")


class Relay:
    """Carries connections to the web port, and can fail as a network does."""

    def __init__(self, target):
        self._target, self._ends, self._dead, self.is_down, self.stalled = target, [], set(), False, 0

    async def carry(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        self._ends += writer, far_writer
        if self.is_down:
            self.stalled += 1
            self._dead |= {writer, far_writer}
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))

    async def _copy(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                if writer not in self._dead:
                    writer.write(data)
        if writer not in self._dead:
            writer.close()

    def go_silent(self):
        """Neither end is told. Connections made before `is_down` is cleared never carry anything."""
        self.is_down, self._dead = True, set(self._ends)

    def drop(self):
        for end in self._ends:
            end.transport.abort()


@pytest.fixture
def site(serve, tmp_path, monkeypatch):
    monkeypatch.setattr("gintui.play.transitions.secrets", fixed_cards)
    with serve(tmp_path, "--web", 0) as server:
        yield server
    assert "fault" not in server.log


@pytest.fixture
async def relay(site):
    relay = Relay(site.web_port)
    async with await asyncio.start_server(relay.carry, "127.0.0.1", 0) as listener:
        relay.port = listener.sockets[0].getsockname()[1]
        yield relay
        relay.drop()


@pytest.fixture
async def visit(site):
    from playwright.async_api import async_playwright

    program, tabs = shutil.which("chromium-headless-shell") or shutil.which("chromium"), []

    async def open_tab(device, path="", relay=None):
        """Through a relay, the page's clock is the test's too."""
        tabs.append(tab := Tab(await (await browser.new_context(**device)).new_page(), device is PHONE))
        tab.origin = f"http://127.0.0.1:{relay.port if relay else site.web_port}/"
        if relay:
            await tab.page.clock.install()
        await tab.page.goto(tab.origin + path)
        return tab

    async with (
        async_playwright() as driver,
        await driver.chromium.launch(executable_path=program, args=QUIET.split()) as browser,
    ):
        yield open_tab
    assert [error for tab in tabs for error in tab.errors] == []
    assert [
        url for tab in tabs for url in tab.requests if not url.removeprefix("blob:").startswith(tab.origin)
    ] == []


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_whole_deal_with_a_reload_in_the_middle_and_then_its_export(visit, site, device, request):
    name, tab = request.node.callspec.id, await visit(device, "?ping=http://127.0.0.1:1/")
    await tab.sees("New match")
    box, window = await tab.page.locator(".xterm-screen").bounding_box(), device["viewport"]
    assert min(box["width"] / window["width"], box["height"] / window["height"]) > 0.95
    assert min(6 * box["width"] / tab.screen.columns, 3 * box["height"] / tab.screen.lines) >= 44
    scales = await tab.page.locator("canvas").evaluate_all(
        "all => all.map(each => each.width / each.clientWidth)"
    )
    assert scales == pytest.approx([device.get("device_scale_factor", 1)] * len(scales), rel=0.01)
    await tab.picture(f"{name}-home")
    await tab.tap("New match")
    await tab.tap("Deal the cards")
    await tab.sees("Deadwood")
    while "Discard" not in tab.buttons:
        await tab.move()
    assert (await tab.page.title(), await tab.page.locator("textarea").get_attribute("inputmode")) == (
        "● Your turn · gintui",
        "none",
    )
    await tab.picture(f"{name}-table")
    shown = tab.text
    await tab.page.reload()
    await tab.until(lambda: tab.text == shown)
    while "Next deal" not in tab.buttons:
        await tab.move()
    await tab.picture(f"{name}-showdown")
    for words in ("Menu", "Home", "Matches", "Casual", "Select"):
        await tab.tap(words)
    async with tab.page.expect_download() as download:
        await tab.tap("Export")
    assert load(await (await download.value).path()).match == site.matches()[0]


async def test_a_phone_takes_a_name_follows_a_link_and_plays_an_ssh_player_through_a_restart(visit, site):
    tab = await visit(PHONE)
    await tab.tap("Choose a name" + " " * 4)
    await tab.tap("I am new here")
    await tab.sees("makes an account")
    await tab.has_keyboard(True)
    await tab.page.keyboard.insert_text("ボブ")
    await tab.tap("Done")
    await tab.sees("in this browser")
    await tab.has_keyboard(False)

    def host(ann):
        for label in ("Lobby", "Open a table", "House rules"):
            pick(ann, label)
        ann.wait_for("Knock limit")
        for keys in ("1\r", "\x1b", "\x1b[B\x1b[B\x1b[C\r"):
            ann.send(keys)
            ann.settle()
        ann.wait_for("Give your friend")
        return site.sql("SELECT code FROM challenges")[0][0]

    async def play_until(ann, condition):
        while not condition(match := site.duel):
            if match.turn == 0:
                await asyncio.to_thread(move_once, site, [ann])
            else:
                await tab.move()

    with site.ssh("ann") as ann:
        await tab.page.goto(f"{tab.page.url}#table/{await asyncio.to_thread(host, ann)}")
        await tab.sees("ann's table")
        await tab.picture("phone-offer")
        await tab.tap("Join")
        await tab.sees("Deadwood")
        await tab.tap("Talk")
        await tab.tap("Good luck")
        await asyncio.to_thread(ann.wait_for, "Good luck")
        await tab.has_keyboard(False)
        await tab.tap("Tap here to type")
        await tab.sees("Type a message")
        await tab.has_keyboard(True)
        await tab.picture("phone-talk")
        await tab.tap("Back")
        await tab.sees("Deadwood")
        await play_until(ann, lambda match: len(match.current.moves) > 4)
        await tab.picture("phone-against-ssh")
        site._flags += ("--port", site.port, "--web", site.web_port)
        await asyncio.to_thread(site.stop)
    await tab.page.get_by_text("The server is stopping").wait_for()
    await asyncio.to_thread(site.start)
    await tab.sees("ann is away")
    with site.ssh("ann") as ann:
        await play_until(ann, lambda match: match.is_over)
        assert (await tab.sees("won the match"), ann.wait_for("won the match")) == (True, True)
    watcher = await visit(DESKTOP, f"#{tab.link}")
    await watcher.sees("All cards open")
    await watcher.page.set_viewport_size({"width": 820, "height": 520})
    await watcher.until(lambda: watcher.screen.columns < 100 and "Esc Back" in watcher.buttons)
    await watcher.picture("desktop-small-replay")
    await watcher.tap("Back")
    assert await watcher.sees("New match")


async def open_a_table_for_a_friend(tab):
    for words in ("Lobby", "Open a table", "Anyone ▸", "Open the table"):
        await tab.tap(words)
    await tab.sees("Send your friend")
    return await tab.until(lambda: tab.link.partition("table/")[2])


async def seated_with_a_clock(*tabs):
    for tab in tabs:
        await tab.tap("p Play someone")
    for tab in tabs:
        await tab.sees("Deadwood")
        await tab.until(lambda tab=tab: tab.link.startswith("match/"))


async def test_a_guests_open_table_survives_a_dropped_socket(visit, site, relay):
    def count(table):
        return site.sql(f"SELECT count(*) FROM {table}")[0][0]

    code = await open_a_table_for_a_friend(host := await visit(DESKTOP, relay=relay))
    await (idle := await visit(DESKTOP)).sees("New match")
    relay.is_down = True
    relay.drop()
    await host.until(lambda: count("sessions") == 1)
    # Once a guest with nothing to keep has been cleared away, the server has looked at the host too.
    await idle.page.close()
    await host.until(lambda: count("accounts") < 2)
    assert (count("accounts"), code in host.text) == (1, False)
    relay.is_down = False
    relay.drop()
    await host.sees(f"code {code}")
    friend = await visit(DESKTOP, f"#table/{code}")
    await friend.tap("Enter Join")
    for tab in (host, friend):
        await tab.until(lambda tab=tab: "Deadwood" in tab.text and tab.link.startswith("match/"))
    assert host.link == friend.link


async def test_a_link_gives_way_to_a_table_whose_clock_is_running(visit):
    await seated_with_a_clock(tab := await visit(DESKTOP), other := await visit(DESKTOP))
    await tab.page.goto("about:blank")
    await tab.page.goto(f"{tab.origin}#daily")
    await tab.sees("back at your table")
    await tab.until(lambda: tab.link == other.link)
    assert ("Deadwood" in tab.text, "Daily deals" in tab.text) == (True, False)
    await tab.page.reload()
    await tab.until(lambda: tab.sockets == 3 and "Deadwood" in tab.text)
    assert "back at your table" not in tab.text


async def test_a_link_opens_over_a_table_that_can_wait(visit):
    code = await open_a_table_for_a_friend(host := await visit(DESKTOP))
    await (await visit(DESKTOP, f"#table/{code}")).tap("Enter Join")
    await host.until(lambda: host.link.startswith("match/"))
    await host.page.goto(f"{host.origin}#daily")
    await host.sees("Daily deals")
    await host.tap("Back")
    assert await host.sees("Deadwood")


async def test_a_socket_that_died_in_silence_is_noticed_and_the_table_comes_back(visit, relay):
    await seated_with_a_clock(tab := await visit(DESKTOP, relay=relay), other := await visit(DESKTOP))
    clock, pings = tab.page.clock, tab.pings
    await clock.pause_at(await tab.page.evaluate("Date.now()") / 1000 + 1)
    for _second in range(25):
        await clock.run_for(1000)
        await tab.until(lambda: tab.pongs == tab.pings)
    assert (tab.sockets, tab.pings >= pings + 2) == (1, True)

    relay.go_silent()
    await other.page.keyboard.press("F3")
    await other.sees("Good luck")
    await clock.run_for(15_000)
    await tab.page.get_by_text("Connecting").wait_for()
    await tab.until(lambda: relay.stalled)
    # The network is back, but the connection that was tried meanwhile will never answer.
    relay.is_down = False
    await clock.run_for(15_000)
    await tab.until(lambda: "Deadwood" in tab.text and "Good luck" in tab.text)
    assert (tab.sockets, tab.link, await tab.page.locator("#cover").is_hidden()) == (3, other.link, True)
