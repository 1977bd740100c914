"""Play a move through the installed bot, which shows that the wheel has its font, SQL and script."""

import asyncio
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import aiohttp

import bot.health  # which a bot imports only when asked to
from bastion.words import languages
from bot.demo.page import open_page
from bot.demo.server import open_server


async def play(folder: Path) -> None:
    async with open_server(folder / "bastion.sqlite3", datetime.now(UTC)) as server:
        await server.alice.slash(server.channel, "play", deal=2)
        board = (await server.alice.slash(server.channel, "move", moves="8h to 9")).response
        assert "1 move" in board.embeds[0].description, board.embeds[0].description
        assert server.env.backend.cdn.get(board.attachments[0].url).startswith(b"\x89PNG")
        async with open_page(server) as page, aiohttp.ClientSession(raise_for_status=True) as session:
            await session.get(page.preview.url.partition("#")[0] + "messages.js")


if __name__ == "__main__":
    assert Path(bot.__file__).is_relative_to(Path(sys.prefix).resolve()), "this is not the installed copy"
    assert languages()["ru"] == "Русский", "the catalogues are missing"
    script = Path(sys.executable).with_name("bastion")
    assert "Missing argument" in subprocess.run([script, "deal"], capture_output=True, text=True).stderr
    assert Path(bot.__file__).parents[1].joinpath("data/postgres/baseline.sql").is_file()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play(Path(folder)))
    print("Played a move through the installed bot.")
