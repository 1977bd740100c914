"""The table in Chromium, worked by real mouse, touch and key events."""

from playwright.async_api import expect

from bastion.engine.position import Position

PATIENCE = 30_000
SMALL, PHONE = {"width": 320, "height": 568}, {"width": 390, "height": 844}
SIDEWAYS, DESKTOP = {"width": 568, "height": 320}, {"width": 1280, "height": 800}

_PILES = """() => Object.fromEntries([...document.querySelectorAll("[data-place]")].map((place) =>
    [place.dataset.place, [...place.querySelectorAll("[data-card]")].map((card) => card.dataset.card)]))"""
_AT_REST = """() => document.querySelector("#room[aria-busy=false]")
    && !document.getElementById("board").getAnimations({subtree: true}).length"""
# A card is gripped by the strip that shows of it, and dropped anywhere on a place.
_POINTS = """([card, place]) => {
    const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
    const [from, to] = [box(`[data-card="${card}"]`), box(`[data-place="${place}"]`)];
    const middle = (box) => box.x + box.width / 2;
    return [from && [middle(from), from.y + 6], to && [middle(to), to.y + to.height * 0.7]];
}"""


class Screen:
    def __init__(self, page, frame=None):
        self.page, self.frame, self.errors = page, frame or page, []
        self._fingers = None
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line.text))

    async def use_touch(self):
        self._fingers = await self.page.context.new_cdp_session(self.page)

    async def settle(self):
        await self.frame.wait_for_function(_AT_REST)

    async def sees(self, text, where="#note"):
        await expect(self.frame.locator(where)).to_contain_text(text, timeout=PATIENCE)

    async def piles(self):
        return await self.frame.evaluate(_PILES)

    async def position(self):
        await self.settle()
        piles = await self.piles()
        return Position.parse(
            " ".join("".join(pile) or "-" for name, pile in piles.items() if name != "home")
        )

    async def lit(self):
        return await self.frame.locator(".target").evaluate_all("all => all.map(p => p.dataset.place).sort()")

    async def press(self, label):
        await self.settle()
        within = "dialog" if await self.frame.locator("dialog[open]").count() else "#room"
        await self.frame.locator(within).get_by_role("button", name=label).first.click()
        await self.settle()

    async def tap(self, card=None, place=None):
        x, y = next(filter(None, await self.frame.evaluate(_POINTS, [str(card), str(place)])))
        await (self.page.touchscreen.tap if self._fingers else self.page.mouse.click)(x, y)

    async def carry(self, card, place):
        (x, y), (to_x, to_y) = await self.frame.evaluate(_POINTS, [str(card), str(place)])
        if self._fingers:
            await self._touch("touchStart", {"x": x, "y": y})
            await self._touch("touchMove", {"x": to_x, "y": to_y})
        else:
            await self.page.mouse.move(x, y)
            await self.page.mouse.down()
            await self.page.mouse.move(to_x, to_y)

    async def let_go(self):
        await (self._touch("touchEnd") if self._fingers else self.page.mouse.up())

    async def drag(self, card, place):
        await self.carry(card, place)
        await self.let_go()

    async def _touch(self, kind, *points):
        await self._fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})
