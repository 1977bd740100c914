import asyncio
import os
import re
import signal
import socket
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

import aiohttp
import psutil
import pytest
from playwright.async_api import expect

from bot.demo.own_table import open_table
from bot.demo.page import open_page
from bot.demo.server import open_server
from bot.demo.typed import read_command
from bot.problems import Problem
from tests.activity.venue import Guest
from tests.bot.browser import DESKTOP, PHONE, needs_chromium, open_tab
from tests.bot.screenshots import line_of
from tests.support.script import SCRIPT
from tests.world import START

needs_process_groups = pytest.mark.skipif(os.name == "nt", reason="needs process groups")
# Counts the frames in which the newest message has no picture to show.
WATCH_FOR_BLANKS = """() => {
  window.frames_seen = window.blanks = 0;
  const look = () => {
    const pictures = [...document.querySelectorAll(".channel-message:last-child img.embed-image")];
    frames_seen += 1;
    if (!pictures.some(picture => picture.naturalWidth && picture.offsetHeight)) blanks += 1;
    requestAnimationFrame(look);
  };
  look();
}"""


@asynccontextmanager
async def demo_process():
    """Yields the address that it printed, and then expects Ctrl-C to end it quietly."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(SCRIPT, "demo", stdout=pipe, stderr=pipe, process_group=0)
    try:
        welcome = await asyncio.wait_for(process.stdout.readuntil(b"to stop.\n"), 120)
        yield re.search(r"http://127\.0\.0\.1:\S+", welcome.decode())[0]
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        # The workers share these pipes, so the output ends only when they have all gone.
        assert await asyncio.wait_for(process.communicate(), 60) == (b"", b"")
        assert process.returncode == 0 and children
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.browser
@needs_chromium
@needs_process_groups
async def test_a_newcomer_wins_on_a_phone(folder, monkeypatch):
    monkeypatch.setenv("BASTION_DATABASE", str(folder / "real.db"))
    before = datetime.now(UTC)
    async with demo_process() as url, open_tab(url, PHONE) as tab:
        await tab.sees(re.compile(f"{before:%-d %b}|{datetime.now(UTC):%-d %b}"), tab.daily_post)
        assert await tab.messages.count() == 1
        await tab.click("Mini", tab.daily_post)
        await expect(tab.messages).to_have_count(2)
        await expect(tab.newest.locator("img.embed-image")).to_be_in_viewport(ratio=0.9)
        await tab.type("/play deal:3", "deal 3")
        await tab.page.evaluate(WATCH_FOR_BLANKS)
        await tab.win(3)
        assert await tab.page.evaluate("[frames_seen > 10, blanks]") == [True, 0]
        picture = await tab.newest.locator("img.embed-image").bounding_box()
        assert picture["width"] >= 265 and picture["x"] + picture["width"] <= PHONE["width"]
        assert not tab.errors
    assert not (folder / "real.db").exists() and (folder / "share/bastion/demo.sqlite3").exists()


@pytest.mark.browser
@needs_chromium
async def test_two_players_on_a_desktop_see_the_daily_post_change(database):
    async with (
        open_server(database, START) as server,
        open_page(server) as page,
        open_tab(page.preview.url, DESKTOP) as tab,
    ):
        await tab.type("/play deal:2", "deal 2")
        await tab.win(2)
        await tab.view_as("Bob")
        await tab.click("Full deal", tab.daily_post)
        daily = await server.bot.app.calendar.deal_of(START.date())
        await tab.type(f"/move {line_of(daily.deal)}", "You won")
        await page.catch_up(START + timedelta(minutes=1))
        await tab.choose_command("leaderboard")  # before the page has heard of the edit
        await tab.sees("🥇 Bob")
        await tab.sees("🥇 Bob", tab.daily_post)
        assert not tab.errors


@pytest.mark.browser
@needs_chromium
async def test_after_a_skip_an_answer_scrolls_into_view(database):
    async with (
        open_server(database, START) as server,
        open_page(server) as page,
        open_tab(page.preview.url, PHONE) as tab,
    ):
        await tab.type("/skip", "It is now")
        await tab.type("/play", "0 moves")
        count = await tab.messages.count()
        await tab.click("Mini", tab.messages.filter(has_text="solitaire Mini").last)
        await expect(tab.messages).to_have_count(count + 1)
        await expect(tab.newest.locator("img.embed-image")).to_be_in_viewport(ratio=0.9)


async def test_an_open_table_finds_the_next_run_at_the_same_address(database, caplog):
    async with aiohttp.ClientSession() as http:
        async with open_server(database, START) as server, open_table(server) as link:
            address, _, secret = link.partition("/#")
            await server.alice.slash(server.channel, "play", deal=2)
            session = (await Guest(http, address).connect(link=secret))["session"]
        async with open_server(database, START + timedelta(minutes=1)) as server, open_table(server):
            assert "deal 2" in str(await Guest(http, address).connect(session=session))
    with socket.create_server(("127.0.0.1", server.state.table_port)):
        async with open_server(database, START + timedelta(minutes=2)) as server, open_table(server) as link:
            assert not link.startswith(address + "/") and "the table has moved" in caplog.text


async def test_every_run_has_the_daily_post_and_the_same_games(database, caplog):
    async with open_server(database, START) as server:
        await server.alice.slash(server.channel, "play", deal=2)
        await server.alice.slash(server.channel, "move", moves="8h to 9")
    for later in (timedelta(minutes=1), timedelta(days=2)):
        async with open_server(database, START + later) as server:
            (post,) = [message for message in server.channel.history() if not message.flags.ephemeral]
            assert f"{(START + later).day} Jan**" in post.content
            board = (await server.alice.slash(server.channel, "play")).response.embeds[0]
            assert "deal 2" in board.title and "1 move" in board.description
    assert not [record for record in caplog.records if record.name.startswith("cogs")]


async def test_a_port_in_use_is_a_plain_problem(database):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Problem, match="could not bind"):
        async with open_server(database, START) as server, open_page(server, taken.getsockname()[1]):
            pass


async def test_commands_can_be_typed_whole(world):
    typed = {
        "/play": ("play", {}),
        "/play 2": ("play", {"deal": 2}),
        "/play game: fortress deal:7 take_back:True": (
            "play",
            {"game": "fortress", "deal": 7, "take_back": True},
        ),
        "/move moves:7h on 8h, 2c": ("move", {"moves": "7h on 8h, 2c"}),
        "/Hint please": ("hint", {}),
        "/dance": None,
        "play": None,
    }
    assert {text: read_command(world.bot, text) for text in typed} == typed


@pytest.mark.browser
@needs_chromium
async def test_the_posts_thread_opens_takes_chat_and_closes(database):
    async with (
        open_server(database, START, has_members=True) as server,
        open_page(server) as page,
        open_tab(page.preview.url, PHONE) as tab,
    ):
        await page.catch_up(START + timedelta(minutes=2))
        (thread,), heading = server.channel.threads, tab.page.locator("#channel-name")
        await tab.page.get_by_role("button", name="Open thread").click()
        await expect(heading).to_have_text(thread.name)
        await tab.sees("Cleo", tab.messages.filter(has_text="🟩").first)
        await tab.type("/play deal:2", "deal 2")
        await tab.page.get_by_role("button", name="Close thread").click()
        await expect(heading).to_have_text("solitaire")
        await expect(tab.page.get_by_role("button", name="Close thread")).to_be_hidden()
        assert not any("/thread" in each.content for each in [*thread.history(), *server.channel.history()])
        assert not tab.errors
