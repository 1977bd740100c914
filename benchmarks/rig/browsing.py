"""The table in Chromium, worked by real mouse, touch and key events."""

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
SIDEWAYS, DESKTOP = ViewportSize(width=568, height=320), ViewportSize(width=1280, height=800)

_PATIENCE = 45_000
_PILES = """() => Object.fromEntries([...document.querySelectorAll("[data-place]")].map((place) =>
    [place.dataset.place, [...place.querySelectorAll("[data-card]")].map((card) => card.dataset.card)]))"""
_AT_REST = """() => document.querySelector("#game[aria-busy=false]")
    && !document.getElementById("board").getAnimations({subtree: true}).length"""
# A card is gripped by the strip that shows of it, and dropped anywhere on a place.
_POINTS = """([card, place]) => {
    const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
    const [from, to] = [box(`[data-card="${card}"]`), box(`[data-place="${place}"]`)];
    const middle = (box) => box.x + box.width / 2;
    return [from && [middle(from), from.y + 6], to && [middle(to), to.y + to.height * 0.7]];
}"""


class Window:
    def __init__(self, page: Page, fingers: CDPSession | None) -> None:
        self.page, self._fingers = page, fingers
        self.frame: Frame = page.main_frame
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
        await self.frame.wait_for_function(_AT_REST, polling=10)

    async def sees(self, text: str, where: str = "#note") -> None:
        await expect(self.frame.locator(where)).to_contain_text(text, timeout=_PATIENCE)

    async def piles(self) -> dict[str, list[str]]:
        return dict(await self.frame.evaluate(_PILES))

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
        x, y = next(filter(None, await self.frame.evaluate(_POINTS, [str(card), str(place)])))
        await (self.page.touchscreen.tap(x, y) if self._fingers else self.page.mouse.click(x, y))

    async def carry(self, card: object, place: object) -> None:
        (x, y), (to_x, to_y) = await self.frame.evaluate(_POINTS, [str(card), str(place)])
        if self._fingers:
            await _touch(self._fingers, "touchStart", {"x": x, "y": y})
            await _touch(self._fingers, "touchMove", {"x": to_x, "y": to_y})
        else:
            await self.page.mouse.move(x, y)
            await self.page.mouse.down()
            await self.page.mouse.move(to_x, to_y)

    async def let_go(self) -> None:
        await (_touch(self._fingers, "touchEnd") if self._fingers else self.page.mouse.up())

    async def drag(self, card: object, place: object) -> None:
        await self.carry(card, place)
        await self.let_go()


async def _touch(fingers: CDPSession, kind: str, *points: dict[str, float]) -> None:
    await fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})


@asynccontextmanager
async def chromium() -> AsyncIterator[BrowserContext]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield await browser.new_context(has_touch=True)
        await browser.close()
