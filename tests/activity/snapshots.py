"""Screenshots of every screen at four sizes: python -m tests.activity.snapshots FOLDER [LANGUAGE]"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bastion.core.commands.moves import MakeMoves
from bastion.core.player import Player
from benchmarks.rig.browsing import DESKTOP, PHONE, SIDEWAYS, SMALL, Window, chromium
from tests.activity.venue import LONGEST_COLUMN, Venue, winning_moves
from tests.club import open_club


async def take_all(venue, browser, folder, language):
    async def take(name):
        for size in (SMALL, SIDEWAYS, DESKTOP, PHONE):
            await window.resize(size)
            await window.page.screenshot(path=folder / f"{name}-{size['width']}.png")

    async def click(*selectors):
        """By position, which is the same in every language."""
        for selector in selectors:
            await window.page.locator(selector).click()
            await window.settle()

    async def play(moves):
        await venue.door.do(Player(1), MakeMoves(None, ", ".join(map(str, moves))))
        await window.page.reload()
        await window.settle()

    def in_panel(number):
        return f".group button >> nth={number}"

    moves = winning_moves(1)
    window = await Window.open(browser, DESKTOP)
    await window.page.emulate_media(reduced_motion="reduce")
    await window.visit(await venue.link(Player(1), 1, language))
    await take("start")
    await play(moves[:12])
    await window.resize(DESKTOP)
    await window.carry(*moves[12])
    await window.page.mouse.move(1085, 505)
    await window.page.screenshot(path=folder / "drag-1280.png")
    await window.page.mouse.click(0, 0, button="right")
    await window.let_go()
    await click("#tools button >> nth=2")
    await take("hint")
    await click("#tools button >> nth=4")
    await take("question")
    await click(".top button", "#menu")
    await take("menu")
    for name, number in (("new", 5), ("earlier", 6), ("settings", 7), ("help", 8)):
        await click(in_panel(number))
        await take(name)
        await click(".top button", "#menu")
    await click(".top button")
    await play(moves[12:])
    await take("won")
    await click("#offers button >> nth=0", "#tools button >> nth=2")
    await take("review")
    await click("#menu", in_panel(7), "[data-felt=blue]", ".top button", "#menu", in_panel(0))
    await take("mini")
    await click("#menu", in_panel(7), "[data-felt=red]", ".top button", "#menu", in_panel(3))
    await take("race")
    await window.page.evaluate("localStorage.clear()")
    await window.page.goto("about:blank")
    await window.visit(await venue.link(Player(2), LONGEST_COLUMN, language))
    await window.tap("7H")
    await take("longest")
    side_by_side(folder)


def side_by_side(folder):
    """The picture for the docs: a drag on a desktop, and the Mini on a phone."""
    desktop, phone = Image.open(folder / "drag-1280.png"), Image.open(folder / "mini-390.png")
    phone.thumbnail(desktop.size, Image.Resampling.LANCZOS)
    both = Image.new("RGB", (desktop.width + 16 + phone.width, desktop.height), "white")
    both.paste(desktop)
    both.paste(phone, (desktop.width + 16, 0))
    both.save(folder / "table.png", optimize=True)


async def main(folder, language="en"):
    with TemporaryDirectory() as scratch:
        database = Path(scratch, "bastion.sqlite3")
        async with open_club(database) as club, Venue(club.app) as venue, chromium() as browser:
            await take_all(venue, browser, Path(folder), language)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    asyncio.run(main(*sys.argv[1:]))
