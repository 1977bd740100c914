"""The table in Chromium, worked by real mouse, touch and key events."""

import asyncio
import math
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import (
    BrowserContext,
    CDPSession,
    Frame,
    Page,
    ViewportSize,
    async_playwright,
    expect,
)

from bastion.engine.position import Position
from bastion.engine.rules import Variant

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
SMALL, PHONE = ViewportSize(width=320, height=568), ViewportSize(width=390, height=844)
SIDEWAYS, DESKTOP = ViewportSize(width=844, height=390), ViewportSize(width=1280, height=800)
SMALL_SIDEWAYS = ViewportSize(width=568, height=320)

_PATIENCE = 45_000
PILES = """() => Object.fromEntries([...document.querySelectorAll("[data-place]")].map((place) =>
    [place.dataset.place, [...place.querySelectorAll("[data-card]")].map((card) => card.dataset.card)]))"""
AT_REST = """() => document.querySelector("#game[aria-busy=false]")
    && !document.getElementById("board").getAnimations({subtree: true}).length"""
# A card is gripped by the strip that shows of it, and dropped anywhere on a place.
POINTS = """([card, place]) => {
    const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
    const [from, to] = [box(`[data-card="${card}"]`), box(`[data-place="${place}"]`)];
    const middle = (box) => box.x + box.width / 2;
    return [from && [middle(from), from.y + 6], to && [middle(to), to.y + to.height * 0.7]];
}"""


class Window:
    def __init__(self, page: Page, fingers: CDPSession | None) -> None:
        self.page, self._fingers = page, fingers
        self.frame: Frame = page.main_frame
        self._last_tap = (-100.0, -100.0)
        self.errors: list[object] = []
        page.set_default_timeout(_PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: self.errors.extend([line.text] * ("Security Policy" in line.text)))

    @staticmethod
    async def open(browser: BrowserContext, size: ViewportSize, *, by_touch: bool = False) -> "Window":
        page = await browser.new_page()
        await page.set_viewport_size(size)
        return Window(page, await browser.new_cdp_session(page) if by_touch else None)

    async def visit(self, url: str) -> None:
        await self.page.goto(url)
        await self.settle()

    async def settle(self) -> None:
        await self.frame.wait_for_function(AT_REST, polling=10)

    async def resize(self, size: ViewportSize) -> None:
        await self.page.set_viewport_size(size)
        for _ in range(3):
            await self.page.evaluate("new Promise(requestAnimationFrame)")

    async def sees(self, text: str, where: str = "#note") -> None:
        await expect(self.frame.locator(where)).to_contain_text(text, timeout=_PATIENCE)

    async def piles(self) -> dict[str, list[str]]:
        return dict(await self.frame.evaluate(PILES))

    async def position(self, game: Variant = Variant.BASTION) -> Position:
        await self.settle()
        piles = ["".join(pile) or "-" for name, pile in (await self.piles()).items() if name != "home"]
        return Position.parse(" ".join(piles), game)

    async def lit(self) -> list[str]:
        return list(await self.frame.locator(".target").evaluate_all("all => all.map(p => p.dataset.place)"))

    async def press(self, label: str) -> None:
        within = "dialog" if await self.frame.locator("dialog[open]").count() else "#game"
        await self.frame.locator(within).get_by_role("button", name=label).first.click()
        await self.settle()

    async def tap(self, card: object = None, place: object = None) -> None:
        x, y = (await self.points(card, place))[0]
        if math.dist((x, y), self._last_tap) < 25:
            await asyncio.sleep(0.4)  # or the page would take it for a double tap
        self._last_tap = x, y
        await (self.page.touchscreen.tap(x, y) if self._fingers else self.page.mouse.click(x, y))

    async def carry(self, card: object, place: object) -> None:
        (x, y), (to_x, to_y) = await self.points(card, place)
        if self._fingers:
            await self.touch("touchStart", (x, y))
            await self.touch("touchMove", (to_x, to_y))
        else:
            await self.page.mouse.move(x, y)
            await self.page.mouse.down()
            await self.page.mouse.move(to_x, to_y)

    async def touch(self, kind: str, *points: tuple[float, float], at: float | None = None) -> None:
        """`at` stamps the event with a time in seconds, so that a busy machine cannot stretch a gesture."""
        assert self._fingers
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        stamp = {} if at is None else {"timestamp": at}
        await self._fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, **stamp})

    async def points(self, card: object, place: object = None) -> list[tuple[float, float]]:
        return [(x, y) for x, y in filter(None, await self.frame.evaluate(POINTS, [str(card), str(place)]))]

    async def let_go(self) -> None:
        await (self.touch("touchEnd") if self._fingers else self.page.mouse.up())

    async def drag(self, card: object, place: object) -> None:
        await self.carry(card, place)
        await self.let_go()


@asynccontextmanager
async def chromium() -> AsyncIterator[BrowserContext]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield await browser.new_context(has_touch=True)
        await browser.close()
