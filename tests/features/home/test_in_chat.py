import re

import pytest

from bastion.core.refusals import Busy, RefusalCode
from bastion.engine.moves import write_line
from bastion.engine.puzzles import Puzzle
from tests.puzzling import slash_mini
from tests.world import open_world, winning_text

LIT = 1  # Discord's primary style


def lit(shown):
    return [label for label, button in shown.buttons.items() if button["style"] == LIT]


async def solve_the_mini(person):
    await slash_mini(person)
    ((stored,),) = person.world.sql("SELECT puzzles FROM games ORDER BY id DESC LIMIT 1")
    return await person.slash("move", moves=write_line(Puzzle.read(stored).solution()))


async def test_home_has_six_buttons_and_one_select_and_leads_with_the_mini(world):
    home = await world.alice.slash("bastion")
    assert home.private and home.file.startswith(b"\x89PNG")
    assert home.rows == [["Mini", "Journey", "Full deal"], ["Play", "Results", "Record"], [""]]
    assert lit(home) == ["Mini"]
    assert world.sql("SELECT count(*) FROM players") == [(0,)]  # looking stores nothing about the player
    moves = re.search(r"win in (\d+) moves", home.text)[1]
    assert f"**{moves} moves**" in (await slash_mini(world.alice)).text


async def test_the_next_thing_is_the_mini_then_an_unfinished_game_then_the_journey(world):
    alice = world.alice
    await alice.slash("play", deal=1)
    await alice.slash("move", moves="9c")
    assert lit(await alice.slash("bastion")) == ["Mini"]
    await solve_the_mini(alice)
    home = await alice.slash("bastion")
    assert lit(home) == home.rows[0][:1] == ["Play"]
    assert "🔥 1-day streak" in home.text and "no misses" in home.text
    assert "Thu 1 Jan 2026: no misses" in home.attachment.description
    assert "1 has solved it here" in (await world.bob.slash("bastion")).text

    assert "deal 1\n**1 move**" in (await alice.click(home, "Play")).text
    await alice.click(home, "Restart")
    await alice.slash("move", moves=winning_text(1))
    assert lit(await alice.slash("bastion")) == ["Journey"]
    daily = await alice.slash("daily")
    await alice.click(daily, daily.enabled[0])
    assert lit(await alice.slash("bastion")) == ["Full deal"]
    await alice.win_daily()
    assert lit(await alice.slash("bastion")) == ["Journey"]


async def test_a_home_screen_left_overnight_opens_the_new_days_games(world):
    await solve_the_mini(world.alice)
    homes = [await world.alice.slash("bastion") for _ in range(2)]
    await world.skip(days=1)
    await world.restart()
    for home, label in zip(homes, ("Mini", "Full deal"), strict=True):
        opened = await world.alice.click(home, label)
        assert opened.id == home.id and "Fri 2 Jan" in opened.text


async def test_home_changes_no_current_game(world):
    await world.alice.slash("play", deal=1)
    await world.alice.slash("bastion")
    assert "deal 1" in (await world.alice.slash("board")).text


async def test_home_offers_only_what_can_be_used_where_it_stands(world):
    here, in_dm = [await each.slash("bastion") for each in (world.alice, world.in_dm(world.alice))]
    assert set(here.buttons) - set(in_dm.buttons) == {"Results"}
    assert set(here.options) - set(in_dm.options) == {"Play together"}
    assert "Table" not in here.options
    assert set((await world.admin.slash("bastion")).options) - set(here.options) == {"Set up"}


async def test_with_the_text_board_home_says_what_its_picture_would_show(world):
    await solve_the_mini(world.alice)
    await world.alice.switch("Text board")
    home = await world.alice.slash("bastion")
    assert not home.stored.attachments and "Thu 1 Jan 2026: no misses" in home.text


async def test_a_busy_solver_does_not_shut_home(world, monkeypatch):
    async def busy(*_arguments):
        raise Busy(RefusalCode.SOLVER_BUSY)

    monkeypatch.setattr("bastion.features.home.commands.mini_of", busy)
    home = await world.alice.slash("bastion")
    assert "short solitaire puzzle" in home.text and lit(home) == ["Mini"]


async def test_a_public_game_comes_as_a_new_message_and_menu_never_replaces_it(world):
    await world.alice.switch("Public boards")
    board = await world.alice.click(await world.alice.slash("bastion"), "Play")
    assert not board.private
    home = await world.bob.click(board, "Menu")
    assert home.private and "Mini" in home.buttons and "alice" not in home.text and "Hint" in board.buttons


async def test_a_whole_game_ends_with_the_next_thing_and_the_way_home(world):
    await world.alice.slash("play", deal=3)
    won = await world.alice.slash("move", moves=winning_text(3))
    assert won.rows == [["New", "Share", "Review"], ["Again", "Menu"]] and lit(won) == ["New"]
    assert (await world.alice.click(won, "Menu")).id == won.id and "Journey" in won.buttons
    daily = await world.alice.win_daily()
    assert daily.rows == [["Results", "Share", "Review"], ["Undo", "Restart", "Menu"]]
    assert (await world.in_dm(world.alice).slash("daily")).rows[0] == ["New", "Share", "Review"]


async def test_help_opens_on_the_mini_and_home_and_links_every_command(world):
    page = await world.alice.slash("help")
    assert page.private and page.file.startswith(b"\x89PNG")
    assert "**Mini**" in page.text and "/bastion" in page.text and lit(page) == ["Mini"]
    assert "same suit" in (await world.alice.pick(page, "Rules")).text
    assert "cells" in (await world.alice.pick(page, "Strategy")).text
    await world.alice.pick(page, "Commands")
    linked = set(re.findall(r"</(\w+):\d+>", page.handle.content))
    assert linked == {command.name for command in world.bot.tree.get_commands()}


@pytest.mark.parametrize("has_table", [False, True])
async def test_table_is_listed_only_while_the_table_is_on(database, has_table):
    async with open_world(database, has_table=has_table) as world:
        assert ("table" in world.bot.kit.replies.command_ids) == has_table
        page = await world.alice.pick(await world.alice.slash("help"), "Commands")
        assert ("/table" in page.text) == has_table


@pytest.mark.parametrize(
    ("custom_id", "value"),
    [("go", "go"), ("go", ""), ("go", "help:nothing"), ("language", "xx"), ("past-daily", "soon")],
)
async def test_a_select_with_an_unknown_value_changes_nothing(world, custom_id, value):
    answer = await world.alice.forge(await world.alice.slash("settings"), custom_id, [value])
    assert "I don't know that button" in answer.text
    assert world.sql("SELECT count(*) FROM players") == [(0,)]
