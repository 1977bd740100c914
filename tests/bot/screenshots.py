"""`make screenshots`: the pictures in the docs, taken from the demo at phone width on a fixed day."""

import asyncio
import io
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from PIL import Image

import bastion
from bastion.engine import puzzles
from bastion.engine.moves import write_line
from bot.demo.page import open_page
from bot.demo.server import open_server
from data import journey
from data import puzzles as stored_puzzles
from tests.bot.browser import CHROMIUM, open_tab
from tests.puzzling import wrong_moves
from tests.world import with_detours

DAY = datetime(2026, 12, 31, 9, 30, tzinfo=UTC)
DEAL = 2
TURNS_SHOWN = 9
LEVELS_WON = 46
WIN_MS = 4000
OTHER_WINS = {3: 0, 5: 3, 6: 1, 8: 4, 10: 0, 11: 2}  # each deal's detours
# Tall enough for any one message, which is then cropped out.
TALL_PHONE = {"width": 390, "height": 1800}


def line_of(deal, detours=0):
    line = bastion.solve(bastion.deal(deal), "short").moves
    return " ".join(with_detours(bastion.deal(deal), list(map(str, line)), detours))


def first_losing_line(deal):
    """The winning line as far as the first chance to lose, and then that move."""
    position, played = bastion.deal(deal), []
    for move in bastion.solve(position, "short").moves:
        for other in () if move.goes_home or not played else position.legal_moves():
            if bastion.solve(position.play(other)).verdict == "impossible":
                return write_line([*played, other])
        position, played = position.play(move), [*played, move]
    raise ValueError(f"Deal {deal} cannot be lost in one move.")


class Studio:
    def __init__(self, tab, folder):
        self.tab, self.folder = tab, folder

    async def take(self, name, message=None, wait=300):
        message = message or self.tab.newest
        await self.tab.page.mouse.move(0, 0)
        await self.tab.page.evaluate("document.activeElement.blur()")
        await message.evaluate("message => message.style.paddingBlock = '12px'")
        await self.tab.page.wait_for_timeout(wait)  # for hover colours to fade, and scrolling or a win to end
        await message.evaluate("message => message.scrollIntoView({block: 'center'})")
        await self.tab.page.wait_for_timeout(300)
        image = Image.open(io.BytesIO(await message.screenshot())).convert("RGB")
        # Pillow's faster methods merge the greys of the buttons with the background.
        small = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
        small.save(self.folder / f"{name}.png", optimize=True)
        print(f"{name}.png")


async def take_all(server, page, studio):
    tab, app, channel = studio.tab, server.bot.app, server.channel

    async def off_stage(player, *commands):
        for name, options in commands:
            await player.slash(channel, name, **options)
        await app.background.join()

    await tab.type(f"/play deal:{DEAL}", f"deal {DEAL}")
    line = bastion.solve(bastion.deal(DEAL), "short").moves
    turns = [at for at, move in enumerate(line) if not move.goes_home]
    await tab.play(bastion.deal(DEAL), line[: turns[TURNS_SHOWN]])
    await studio.take("board")
    await app.background.join()  # so that the win is shown against a proven par
    position = bastion.deal(DEAL)
    for move in line[: turns[TURNS_SHOWN]]:
        position = position.play(move)
    rest = with_detours(position, list(map(str, line[turns[TURNS_SHOWN] :])), 1)
    await tab.type(f"/move moves:{' '.join(rest)}", "You won")
    await studio.take("win", wait=WIN_MS)
    won = tab.messages.nth(await tab.messages.count() - 1)
    await tab.click("Share")
    await studio.take("share")
    await tab.click("Review", won)
    await tab.click("Next mistake", won)
    await studio.take("review", won)

    for deal, detours in OTHER_WINS.items():
        await off_stage(server.alice, ("play", {"deal": deal}), ("move", {"moves": line_of(deal, detours)}))
    await page.preview.refresh()
    await tab.page.reload()
    await tab.settle()
    await tab.type("/stats game:bastion", "Bastion")
    await studio.take("stats")
    await tab.type("/settings", "Your settings")
    await studio.take("settings")

    await tab.type("/play deal:1", "deal 1")
    await tab.click("Hint")
    await studio.take("hint")
    await tab.type(f"/move moves:{first_losing_line(1)}", "deal 1")
    await tab.click("Hint")
    await studio.take("lost")

    await tab.type("/mini", "Mini")
    mini = puzzles.Puzzle.read(await stored_puzzles.mini(app.db, DAY.date()))
    await tab.type(f"/move moves:{wrong_moves(mini, mini.position)[0]}", "💡")
    await studio.take("miss")
    await tab.type(f"/move moves:{write_line(mini.solution()[:2])}", "Right")
    await studio.take("mini")
    await tab.type(f"/move moves:{write_line(mini.solution()[2:])}", "Solved")
    await studio.take("solved", wait=WIN_MS)
    await tab.click("Results")
    await studio.take("results")

    for level in range(1, LEVELS_WON + 1):
        await journey.keep_best(app.db, server.alice.id, level, 2 if level % 4 == 0 else 3)
    await tab.click("Menu")
    await tab.click("Journey")
    await tab.click("Map")
    await studio.take("journey")
    await tab.type("/bastion", "Journey")
    await studio.take("home")

    await tab.type("/race", "Join")
    race = channel.history()[-1]
    for player, solved in ((server.bob, 3), (server.alice, 4)):
        await player.click(race, label="Join")
        ((stored,),) = await app.db.rows("SELECT puzzles FROM games ORDER BY id DESC LIMIT 1")
        for puzzle in map(puzzles.Puzzle.read, stored.splitlines()[:solved]):
            await off_stage(player, ("move", {"moves": write_line(puzzle.solution())}))
    await page.catch_up(DAY + timedelta(seconds=20))
    standings = tab.messages.filter(has_text="Solve as many")
    await tab.sees("4 solved", standings)
    await studio.take("race", standings)

    daily = await app.calendar.deal_of(DAY.date())
    carol = channel.guild.add_member(server.env.create_user("Carol"))
    for player, detours in ((server.bob, 0), (server.alice, 1), (carol, 3)):
        await off_stage(player, ("daily", {}), ("move", {"moves": line_of(daily.deal, detours)}))
    await page.catch_up(DAY + timedelta(minutes=2))
    todays = tab.messages.filter(has_text="Today's solitaire Mini").last
    await tab.sees("Bob", todays)
    await studio.take("daily", todays)

    await tab.type("/together deal:5", "board")
    await tab.sees("3 lives")
    await studio.take("together")


async def main(folder):
    with tempfile.TemporaryDirectory() as scratch:
        async with open_server(Path(scratch, "demo.sqlite3"), DAY, has_members=True) as server:
            await server.bot.app.background.join()
            async with open_page(server) as page, open_tab(page.preview.url, TALL_PHONE, scale=2) as tab:
                await take_all(server, page, Studio(tab, folder))


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("The screenshots need Chromium on PATH.")
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    asyncio.run(main(Path(sys.argv[1])))
