"""The demo's page in Chromium, for the tests and the screenshots."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager, suppress

import pytest
from playwright.async_api import async_playwright, expect

import bastion
from bastion.words.moves import move_words

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on PATH, so the demo's page is untested"
)
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 844}
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_PATIENCE = 45_000


class Tab:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error))
        self._sent = asyncio.Queue()
        page.on("request", self._note)
        self.messages = page.locator(".channel-message")
        self.newest = self.messages.last
        self.daily_post = self.messages.filter(has_text="solitaire Mini").first

    async def settle(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def sees(self, text, message=None):
        await expect(message or self.newest).to_contain_text(text, timeout=_PATIENCE)
        await self.settle()

    async def type(self, command, answer):
        """Paste a whole command, and wait for a new message with the answer in it."""
        count = await self.messages.count()
        await self.page.locator("#channel-composer-input").fill(command + " ")
        await self._act(self.page.locator("#send-message").click)
        await self.sees(answer, self.messages.nth(count))

    async def choose_command(self, name):
        """From the menu that a slash opens."""
        await self.page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        await self.page.locator(".command-entry").first.click()
        await self._act(self.page.locator("#send-message").click)

    async def click(self, label, message=None):
        name = re.compile(f"^{re.escape(label)}\ufe0e?$")
        await self._act((message or self.newest).locator(".component-button", has_text=name).click)

    async def pick(self, label):
        name = re.compile("^" + "\ufe0e?".join(map(re.escape, label)) + "\ufe0e?$")
        option = self.page.locator(".option-label", has_text=name)
        row = self.newest.locator(".component-row", has=option)
        await row.locator(".select-trigger").click()
        await self._act(row.locator(option).click)

    async def view_as(self, name):
        await self._act(lambda: self.page.locator("#viewer-picker").select_option(label=name))

    async def play(self, position, line):
        """By the buttons, and by the menu where a tap would go elsewhere. Cards go home by themselves."""
        for move in line:
            if not move.goes_home:
                if position.destinations(move.card)[0] == move.to:
                    await self.click(move.card.label)
                else:
                    await self.pick(move_words(position, move))
            position = position.play(move)

    async def win(self, deal):
        await self.play(bastion.deal(deal), bastion.solve(bastion.deal(deal), "short").moves)
        await self.sees("You won")

    async def _act(self, action):
        await self.settle()
        before = await self.page.evaluate("window.simcordPreview.publishedRevision")
        request = await self._sent_by(action)
        await request.response()
        await self.page.wait_for_function(
            "before => simcordPreview.ready && simcordPreview.publishedRevision > before", arg=before
        )

    async def _sent_by(self, action):
        """SimCord's page drops a click that meets a redraw, as when the daily post gains its par."""
        self._sent = asyncio.Queue()
        for _ in range(3):
            await action()
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._sent.get(), 10)
        raise AssertionError("The page sent nothing.")

    def _note(self, request):
        if request.url.endswith("/api/action"):
            self._sent.put_nowait(request)


@asynccontextmanager
async def open_tab(url, viewport, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        page = await browser.new_page(viewport=viewport, device_scale_factor=scale)
        page.set_default_timeout(_PATIENCE)
        tab = Tab(page)
        await page.goto(url)
        await tab.settle()
        yield tab
        await browser.close()
