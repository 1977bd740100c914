"""Screenshots of the table, into the folder that is named: python -m tests.activity.snapshots FOLDER"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bastion.play.door.moving import MakeMoves
from bastion.play.door.puzzling import OpenPuzzle
from bastion.play.views.profile import Player
from benchmarks.rig.browsing import DESKTOP, PHONE, SIDEWAYS, SMALL, Window, chromium
from tests.activity.venue import LONGEST_COLUMN, Venue, winning_moves
from tests.play.club import open_club


async def take_all(venue, browser, folder):
    async def sit(player, start, size, **options):
        window = await Window.open(browser, size)
        await window.page.emulate_media(reduced_motion="reduce", **options)
        await window.visit(await venue.link(Player(player), start))
        return window

    async def take(window, name):
        await window.page.screenshot(path=folder / f"{name}.png")
        Image.open(folder / f"{name}.png").quantize().save(folder / f"{name}.png", optimize=True)

    moves = winning_moves(1)
    window = await sit(1, 1, DESKTOP, color_scheme="dark")
    await venue.play.do(Player(1), MakeMoves(None, ", ".join(map(str, moves[:12]))))
    await window.sees("12 moves", "#facts")
    await window.carry(*moves[12])
    await window.page.mouse.move(1040, 530)
    await take(window, "table")
    await take(await sit(2, LONGEST_COLUMN, SMALL), "320-longest")
    await take(await sit(3, LONGEST_COLUMN, SIDEWAYS), "568-longest")
    await take(await sit(4, OpenPuzzle(), SMALL), "320-puzzle")
    window = await sit(5, 1, PHONE)
    for labels in (["Hint"], ["Menu"], ["Settings"], ["Close", "Menu", "New game"]):
        for label in labels:
            await window.press(label)
        await take(window, f"390-{label.lower().replace(' ', '-')}")


async def main(folder):
    with TemporaryDirectory() as scratch:
        database = Path(scratch, "bastion.sqlite3")
        async with open_club(database) as club, Venue(club.house) as venue, chromium() as browser:
            await take_all(venue, browser, folder)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    asyncio.run(main(Path(sys.argv[1])))
