"""The life of the demo's process."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.demo.own_table import open_table
from bot.demo.page import open_page
from bot.demo.server import open_server
from bot.logs import start_logging
from bot.signals import stop_requested

_WELCOME = """\
Bastion is ready. Open this address in a browser:

    {url}

Tap Mini on the daily post, and then a card's button to move it. Type / for the commands.
"Viewing as" switches between Alice and Bob, who is the server's admin. The rest are simulated.
Open thread, under the post, shows each finisher's squares.
/skip jumps to the next day's post, and /skip to:week crowns the week's champions.
To drag the cards instead, type /table there, or open this once:

    {table}

Games are kept in {database}
Press Ctrl-C to stop."""


def run(database: Path, port: int) -> None:
    start_logging("warning")
    asyncio.run(_serve(database, port))


async def _serve(database: Path, port: int) -> None:
    stop = stop_requested()
    async with (
        open_server(database, datetime.now(UTC), has_members=True) as server,
        open_page(server, port) as page,
        open_table(server) as table,
    ):
        print(_WELCOME.format(url=page.preview.url, table=table, database=database), flush=True)
        ended_in_the_page = asyncio.create_task(page.preview.wait_closed())
        ended_in_the_page.add_done_callback(lambda _: stop.set())
        while not stop.is_set():
            await page.catch_up(datetime.now(UTC))
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 1)
