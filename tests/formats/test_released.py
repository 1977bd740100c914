"""A database, and the buttons posted, by each release must work in this one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bastion.core.commands.moves import Redo, Show, Undo
from bastion.core.player import Player
from bastion.core.views import BoardId
from tests.world import winning_text

HERE = Path(__file__).parent
# Tests below follow help and lessons, which moved. The rest change when a starting bot posts.
_NOW_JOBS = ("servers.due_at", "servers.planned_at", "servers.crown_at", "servers.revision")
MAY_DIFFER = {"games.aided", "games.deal", "members.checked_at", *_NOW_JOBS}


@pytest.fixture(params=sorted(HERE.glob("format-*.db")), ids=lambda path: path.stem)
def kept(request):
    return request.param


@pytest.fixture
def database(kept, tmp_path):
    return shutil.copy(kept, tmp_path / "bastion.sqlite3")


async def test_every_row_is_still_there_and_the_games_carry_on(world, kept):
    with closing(sqlite3.connect(f"{kept.as_uri()}?immutable=1", uri=True)) as old:
        for table in ("players", "games", "daily_wins", "dailies", "members", "servers", "challenge_wins"):
            names = [name for _, name, *_ in old.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join(name for name in names if f"{table}.{name}" not in MAY_DIFFER)
            rows = old.execute(f"SELECT {columns} FROM {table}")
            assert set(rows) <= set(world.sql(f"SELECT {columns} FROM {table}")) != set()
    board = await world.alice.slash("play")
    assert "deal 1\n**2 moves** · 1/52 home" in board.text
    assert "3 moves" in (await world.alice.click(board, "Redo")).text
    assert "won **2**" in (await world.alice.slash("stats")).text
    assert "place 1 of 1" in (await world.alice.slash("leaderboard")).text
    assert "Autoplay: off" in (await world.bob.slash("settings")).text


async def test_every_button_is_still_understood(world, kept):
    for line in kept.with_suffix(".jsonl").read_text().splitlines():
        player, custom_id, values = json.loads(line)
        person = getattr(world, player)
        reply = await person.forge(await person.slash("privacy"), custom_id, values or None)
        assert "don't know that button" not in reply.text, custom_id
        assert "someone else's" not in reply.text, custom_id


async def test_the_releases_help_is_remembered_and_its_lesson_leads_to_the_journey(world, kept):
    assert "with help" in (await world.alice.slash("play")).text
    assert (
        "Won with help" not in (await world.alice.forge(await world.alice.slash("privacy"), "board:2")).text
    )
    await world.alice.click(await world.alice.slash("play", deal=3), "Start new game")
    assert "Won with help" in (await world.alice.slash("move", moves=winning_text(3))).text  # she reviewed it
    lesson = await world.bob.forge(await world.bob.slash("privacy"), "board:4")
    assert "K♥" in lesson.enabled
    assert ("now the Journey" in lesson.text) == (kept.stem in ("format-1", "format-7", "format-8"))


async def test_each_stored_game_undoes_to_its_deal_and_redoes_to_where_it_stood(world, kept):
    with closing(sqlite3.connect(f"{kept.as_uri()}?immutable=1", uri=True)) as old:
        games = old.execute(
            "SELECT id, player_id, position, played FROM games WHERE state = 'open' AND kind != 'lesson'"
        ).fetchall()
    for game_id, player_id, position, played in games:
        player, board = Player(player_id), BoardId(game_id)
        for command in [Undo(board)] * played.count("|") + [Redo(board)] * played.count("|"):
            await world.bot.kit.door.do(player, command)
        assert str((await world.bot.kit.door.do(player, Show(board))).position) == position
