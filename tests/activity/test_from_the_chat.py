"""/table, its settings, and a game that goes back and forth between Discord and the table."""

import socket

import aiohttp
import pytest

from bot.hosting import check_table, serving_table
from bot.problems import Misconfigured
from bot.settings import Settings
from tests.activity.venue import Guest, winning_moves
from tests.puzzling import slash_mini
from tests.support.relay import free_port


def settings(**values):
    return Settings.model_validate({"DISCORD_TOKEN": "token"} | values)


async def test_with_the_table_off_it_says_so(world):
    alice = world.alice
    assert "The table is off" in (await alice.slash("table")).text
    await alice.slash("play", deal=1)
    assert "Table" not in (await alice.slash("move", moves="9c")).buttons


async def test_start_in_the_chat_go_on_at_the_table_and_finish_in_the_chat(world):
    alice, moves = world.alice, winning_moves(1)
    async with (
        serving_table(world.bot, settings(BASTION_TABLE_PORT=free_port())) as address,
        aiohttp.ClientSession() as http,
    ):
        await alice.slash("play", deal=1)
        board = await alice.slash("move", moves=str(moves[0]))
        answer = await alice.slash("table")
        url = answer.buttons["Open the table"]["url"]
        assert (
            answer.private and list(answer.buttons) == ["Open the table"] and url.startswith(f"{address}/#")
        )
        guest = Guest(http, address)
        await guest.connect(link=url.partition("#")[2])
        await guest.play(moves[1:10])

        assert "This board had changed" in (await alice.click(board, "Undo")).text
        assert "10 moves" in board.text
        await alice.slash("move", moves=", ".join(map(str, moves[10:])))
        assert (await guest.on_event())["scene"]["headline"] == f"You won in {len(moves)} moves!"


async def test_a_boards_button_opens_that_game_and_only_for_its_player(world):
    alice = world.alice
    on = settings(BASTION_TABLE_PORT=free_port(), BASTION_TABLE_URL="example.org", DISCORD_CLIENT_SECRET="s")
    async with serving_table(world.bot, on):
        mini = await slash_mini(alice)
        await alice.slash("play", deal=1)
        answer = await alice.click(mini, "Table")
        assert answer.buttons["Open the table"]["url"].startswith("https://example.org/#")
        assert "Open in Discord" in answer.buttons
        assert (await alice.slash("board")).text.startswith("Mini")
        theirs = await world.bob.slash("play")
        stolen = await world.bob.forge(theirs, mini.buttons["Table"]["custom_id"])
        assert "someone else's game" in stolen.text


@pytest.mark.asyncio(loop_scope="session")
async def test_the_check_tries_the_port_and_names_what_is_missing(venue):
    assert "off" in await check_table(settings(), None)
    with pytest.raises(Misconfigured, match="only with BASTION_TABLE_PORT"):
        await check_table(settings(DISCORD_CLIENT_SECRET="secret"), None)
    assert "need BASTION_TABLE_URL" in await check_table(settings(BASTION_TABLE_PORT=free_port()), None)
    beside_the_bot = settings(BASTION_TABLE_PORT=venue.port, BASTION_TABLE_URL="http://example.org")
    assert "without HTTPS" in await check_table(beside_the_bot, None)
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        with pytest.raises(Misconfigured, match="Change BASTION_TABLE_PORT"):
            await check_table(settings(BASTION_TABLE_PORT=taken.getsockname()[1]), None)


async def test_a_link_from_a_channel_can_play_with_that_channel(world):
    async with (
        serving_table(world.bot, settings(BASTION_TABLE_PORT=free_port())) as address,
        aiohttp.ClientSession() as http,
    ):
        (link,) = [
            each["url"] for each in (await world.alice.slash("table")).buttons.values() if "url" in each
        ]
        guest = Guest(http, address)
        await guest.connect(link=link.partition("#")[2])
        assert "refused" not in await guest.do("together")
        assert guest.scene["title"].startswith("Together")
