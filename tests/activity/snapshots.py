"""Screenshots of every screen: python -m tests.activity.snapshots FOLDER [LANGUAGE [SCENE...]]"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bastion.core.commands.moves import MakeMoves
from bastion.core.player import Player
from bastion.features.puzzles.commands import OpenMini
from bastion.features.servers.commands.membership import note_servers
from bastion.words import in_context, speaking
from tests.activity.venue import LONGEST_COLUMN, Venue, winning_moves
from tests.club import SERVER, Guest, open_club
from tests.features.reviews.games import careless_game, typed
from tests.months import open_mini, set_up, solve_mini
from tests.puzzling import miss, solve
from tests.support.browsing import DESKTOP, PHONE, SIDEWAYS, SMALL, Window, chromium

NAMES = ("Alice", "Bob", "Carmen de la Fuente y Castellanos", "Дмитрий", "Eve")


class Camera:
    def __init__(self, club, venue, window, folder, language):
        self.club, self.venue, self.window = club, venue, window
        self.folder, self.language = folder, language

    def guest(self, name=NAMES[0]):
        return Guest(self.club, Player(next(self.club.ids), SERVER, name=name))

    async def visit(self, guest, deal=None):
        await self.window.page.goto("about:blank")
        await self.window.visit(await self.venue.link(guest.player, deal, self.language))

    async def take(self, name):
        for size in (SMALL, SIDEWAYS, DESKTOP, PHONE):
            await self.window.resize(size)
            await self.window.page.screenshot(path=self.folder / f"{name}-{size['width']}.png")

    async def click(self, *selectors):
        for selector in selectors:
            await self.window.page.locator(selector).click()
            await self.window.settle()

    async def press(self, *labels):
        for label in labels:
            with speaking(self.language):
                await self.window.press(in_context("button", label))

    async def panel(self, name, label, *, in_menu=False):
        await self.click(*["#menu"] * in_menu)
        await self.press(label)
        await self.take(name)
        await self.click(".top button")


async def deal(camera):
    alice, moves, window = camera.guest(), winning_moves(1), camera.window
    await camera.visit(alice, 1)
    await camera.take("start")
    await alice.move(", ".join(map(str, moves[:12])))
    await camera.visit(alice)
    await window.resize(DESKTOP)
    await window.carry(*moves[12])
    await window.page.mouse.move(1085, 505)
    await window.page.screenshot(path=camera.folder / "drag-1280.png")
    await window.page.mouse.click(0, 0, button="right")
    await window.let_go()
    await camera.press("Hint")
    await camera.take("hint")
    await camera.panel("question", "New")
    panels = {
        "new": "New game",
        "earlier": "By day or number…",
        "settings": "Settings",
        "help": "How to play",
    }
    for name, label in panels.items():
        await camera.panel(name, label, in_menu=True)
    await alice.move(", ".join(map(str, moves[12:])))
    await camera.visit(alice)
    await camera.take("won")
    await camera.visit(camera.guest(), LONGEST_COLUMN)
    await window.tap("7H")
    await camera.take("longest")
    await camera.click("#menu")
    await camera.take("menu")
    await camera.press("Race")
    await camera.take("race")


async def mini(camera):
    club, alice = camera.club, camera.guest()
    await set_up(club)
    await club.bot(note_servers({SERVER}))
    await camera.visit(alice, OpenMini())
    await camera.take("warm-up")
    await solve_mini(alice, misses=2)
    club.skip(days=3)
    for misses, name in enumerate(NAMES[1:]):
        await solve_mini(camera.guest(name), misses)
    board = await open_mini(alice)
    await camera.visit(alice)
    await camera.take("mini")
    board = await miss(alice, await miss(alice, board))
    await camera.visit(alice)
    await camera.take("miss")
    await solve(alice, board)
    await camera.visit(alice)
    await camera.take("solved")
    for label in ("Solution", "Share", "Results"):
        await camera.panel(label.lower(), label)
    await alice.win(1)
    await camera.click("#menu")
    await camera.press("Record")
    await camera.take("record")
    await camera.click(".tabs button >> nth=2")
    await camera.take("deal-record")


async def review(camera):
    alice = camera.guest()
    await alice.deal(3)
    await alice.move(typed(careless_game(3, seed=1)))
    await camera.visit(alice)
    await camera.press("Review")
    await camera.take("review")
    await camera.press("Next mistake")
    await camera.take("mistake")
    await camera.press("Try again")
    await camera.take("retry")


async def together(camera):
    venue, moves = camera.venue, winning_moves(1)
    guests = [camera.guest(name) for name in NAMES]
    game = await venue.start_together(guests[0].player)
    others = [await venue.join(guest.player, game) for guest in guests[1:]]

    async def play(first, last):
        for turn, move in list(enumerate(moves))[first:last]:
            await guests[turn % 2](MakeMoves(game._replace(revision=None), str(move)))
        await camera.window.page.reload()
        await camera.window.settle()

    await camera.window.page.goto("about:blank")
    await camera.window.visit(
        f"{venue.address}/#{await venue.seat_secret(guests[0].player, game, camera.language)}"
    )
    await play(0, 4)
    await others[1].hold(moves[4].card)
    await camera.window.page.locator("[data-holder]").wait_for()
    await camera.take("together")
    await play(4, 5)
    await camera.take("together-waiting")
    await others[1].hold("")
    await play(5, None)
    await camera.take("together-won")


def side_by_side(folder):
    """The picture for the docs: a drag on a desktop, and a miss in the Mini on a phone."""
    desktop, phone = Image.open(folder / "drag-1280.png"), Image.open(folder / "miss-390.png")
    phone.thumbnail(desktop.size, Image.Resampling.LANCZOS)
    both = Image.new("RGB", (desktop.width + 16 + phone.width, desktop.height), "white")
    both.paste(desktop)
    both.paste(phone, (desktop.width + 16, 0))
    both.save(folder / "table.png", optimize=True)


async def main(folder, language="en", *names):
    with TemporaryDirectory() as scratch:
        database = Path(scratch, "bastion.sqlite3")
        async with open_club(database) as club, Venue(club.app) as venue, chromium() as browser:
            window = await Window.open(browser, DESKTOP)
            await window.page.emulate_media(reduced_motion="reduce")
            for scene in (mini, review, together, deal):
                if not names or scene.__name__ in names:
                    await scene(Camera(club, venue, window, Path(folder), language))
    if not names:
        side_by_side(Path(folder))


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    asyncio.run(main(*sys.argv[1:]))
