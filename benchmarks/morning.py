"""500 Minis finished in one server within a minute: edits of the post, thread messages, and others' taps."""

import asyncio
import gc
import re
from contextlib import suppress

from aiohttp import web

from bastion.engine.puzzles import Puzzle
from bastion.features.posts.ledger import GATHER_SECONDS
from benchmarks.rig.report import Report
from tests.support import databases
from tests.support.crowds import Tally, tap_steadily
from tests.support.loopback import Loopback, until
from tests.support.loopback.rest import RestApi
from tests.support.loopback.server import FIRST_SERVER
from tests.support.routes import routes
from tests.support.tables import Table

FINISHERS, SECONDS, TAPPERS, DEALS = 500, 60, 30, 10
_AT_ONCE = 5
_QUIET = 2 * GATHER_SECONDS + 5  # long enough for every waiting edit to go


class CountingEdits(RestApi):
    edits_of_the_post = 0

    async def serve(self, request: web.Request) -> web.Response:
        is_in_channel = request.match_info["path"].startswith(f"channels/{FIRST_SERVER.channel_id}/")
        self.edits_of_the_post += request.method == "PATCH" and is_in_channel
        return await super().serve(request)


async def measure(report: Report) -> None:
    """Time taps during the rush, and alone both before and after it, to even out a slow spell."""
    deals, alone, meanwhile, discord = routes(DEALS), Tally(), Tally(), Loopback()
    rest = discord.rest = CountingEdits(discord.clock, 1)
    with databases.temporary(deals) as database:
        databases.subscribe(database, discord.servers)
        databases.query(database, "UPDATE servers SET has_threads = TRUE")
        ((stored,),) = databases.query(
            database, "SELECT puzzle FROM minis WHERE day = ?", str(databases.today())
        )
        puzzle = Puzzle.read(stored)
        wrong = [move for move in puzzle.position.legal_moves() if not puzzle.is_right(puzzle.position, move)]
        *most, last = map(str, puzzle.solution())

        async def begin(user: int) -> None:
            if "Skip" in (board := await discord.slash(user, "mini")).buttons:
                await discord.click(user, board, "Skip")
            for moves in (*map(str, wrong[: user % 3]), " ".join(most)):
                await discord.slash(user, "move", moves=moves)

        async def finish(user: int, delay: float) -> bool:
            await asyncio.sleep(delay)
            with suppress(TimeoutError):
                return "Solved" in (await discord.slash(user, "move", moves=last)).text
            return False

        async with discord:
            table = Table(discord, await discord.start_bot(database, BASTION_BACKUP_DAYS="0"), database)
            await until(lambda: bool(rest.channels.threads), 90)
            tappers = await table.seat(deals, TAPPERS)
            users = [next(table.users) for _ in range(FINISHERS)]
            for at in range(0, FINISHERS, _AT_ONCE):
                await asyncio.gather(*map(begin, users[at : at + _AT_ONCE]))
            await asyncio.sleep(_QUIET)
            await tap_steadily(tappers, SECONDS // 2, tally=alone)
            gc.collect()
            rest.edits_of_the_post = 0
            finishes = asyncio.gather(
                *(finish(user, SECONDS * at / FINISHERS) for at, user in enumerate(users))
            )
            await tap_steadily(tappers, SECONDS, tally=meanwhile)
            solved = sum(await finishes)
            await asyncio.sleep(_QUIET)
            await tap_steadily(tappers, SECONDS // 2, tally=alone)
    content = rest.posts[FIRST_SERVER][0]["content"].replace("\xa0", " ")
    if content.count("user") + sum(map(int, re.findall(r"(\d+) (?:more )?finished", content))) != FINISHERS:
        raise LookupError("the post does not count every finisher")
    report.none("Finishes not answered in time", FINISHERS - solved, FINISHERS)
    (batches,) = rest.channels.thread_posts.values()
    for name, count in (
        ("Edits of the post", rest.edits_of_the_post),
        ("Messages in the thread", len(batches)),
    ):
        report.compare(f"{name}, against the limit", count, 3, "requests", at_most=1)
    report.none("Taps missed or refused", meanwhile.failed, meanwhile.taps)
    report.compare(
        "Median tap, against alone", meanwhile.percentile(0.5), alone.percentile(0.5), "ms", at_most=1.3
    )
    report.compare("99th percentile", meanwhile.percentile(0.99), alone.percentile(0.99), "ms")
