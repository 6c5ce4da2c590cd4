"""The game in real Chromium. With GINTUI_SCREENSHOTS set to a folder, it leaves pictures there."""

import asyncio
import json
import os
import shutil
from pathlib import Path
from time import monotonic

import pyte
import pytest

from gintui import load
from gintui.ui.input.guard import FIRST_REPEAT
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
        page.on("websocket", self._follow)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))

    def _follow(self, socket):
        def sent(text):
            message = json.loads(text)
            if size := message if isinstance(message, dict) else message[0] == "resize" and message[1]:
                self.screen.resize(size["height"], size["width"])

        self.screen.reset()
        stream = pyte.ByteStream(self.screen)
        socket.on("framesent", sent)
        socket.on("framereceived", lambda data: isinstance(data, bytes) and stream.feed(data))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    async def until(self, condition):
        deadline = monotonic() + 30
        while not (found := condition()):
            assert monotonic() < deadline, (self.errors, self.text)
            await asyncio.sleep(0.03)
        return found

    async def sees(self, words):
        return await self.until(lambda: words in self.text)

    async def tap(self, words):
        """On the lowest place where they stand."""
        await self.sees(words)
        row, line = next(
            (row, line) for row, line in reversed([*enumerate(self.screen.display)]) if words in line
        )
        box = await self.page.locator(".xterm-screen").bounding_box()
        x = box["x"] + box["width"] * (line.index(words) + len(words) / 2) / self.screen.columns
        y = box["y"] + box["height"] * (row + 0.5) / self.screen.lines
        await (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(x, y)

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
            await self.tap(offered[0])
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


@pytest.fixture
def site(serve, tmp_path, monkeypatch):
    monkeypatch.setattr("gintui.play.transitions.secrets", fixed_cards)
    with serve(tmp_path, "--web", 0) as server:
        yield server
    assert "fault" not in server.log


@pytest.fixture
async def visit(site):
    from playwright.async_api import async_playwright

    program, tabs = shutil.which("chromium-headless-shell") or shutil.which("chromium"), []
    origin = f"http://127.0.0.1:{site.web_port}/"

    async def open_tab(device, path=""):
        tabs.append(tab := Tab(await (await browser.new_context(**device)).new_page(), device is PHONE))
        await tab.page.goto(origin + path)
        return tab

    async with (
        async_playwright() as driver,
        await driver.chromium.launch(executable_path=program, args=QUIET.split()) as browser,
    ):
        yield open_tab
    assert [error for tab in tabs for error in tab.errors] == []
    assert [
        url for tab in tabs for url in tab.requests if not url.removeprefix("blob:").startswith(origin)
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
    tab, field = await visit(PHONE), lambda: tab.page.locator("textarea").get_attribute("inputmode")
    await tab.tap("Choose a name" + " " * 4)
    await tab.tap("I am new here")
    await tab.sees("makes an account")
    assert await field() == "text"
    await tab.page.keyboard.insert_text("ボブ")
    await tab.tap("Done")
    await tab.sees("in this browser")
    assert await field() == "none"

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
    watcher = await visit(DESKTOP, "#" + tab.page.url.partition("#")[2])
    await watcher.sees("All cards open")
    await watcher.page.set_viewport_size({"width": 820, "height": 520})
    await watcher.until(lambda: watcher.screen.columns < 100 and "Esc Back" in watcher.buttons)
    await watcher.picture("desktop-small-replay")
    await watcher.tap("Back")
    assert await watcher.sees("New match")
