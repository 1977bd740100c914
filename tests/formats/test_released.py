"""A database, and the buttons posted, by each release must work in this one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

HERE = Path(__file__).parent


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
            # Help now has a table of its own, and a lesson no deal. Tests below follow both.
            columns = ", ".join(name for name in names if table != "games" or name not in ("aided", "deal"))
            rows = old.execute(f"SELECT {columns} FROM {table}")
            assert set(rows) <= set(world.sql(f"SELECT {columns} FROM {table}")) != set()
    board = await world.alice.slash("play")
    assert "deal 1\n**2 moves** · 1/52 home" in board.text
    assert "3 moves" in (await world.alice.click(board, "Redo")).text
    assert "won **2**" in (await world.alice.slash("stats")).text
    assert "place 1 of 1" in (await world.alice.slash("leaderboard")).text
    assert "Autoplay: off" in (await world.bob.slash("settings")).buttons


async def test_every_button_is_still_understood(world, kept):
    for line in kept.with_suffix(".jsonl").read_text().splitlines():
        player, custom_id, values = json.loads(line)
        person = getattr(world, player)
        reply = await person.forge(await person.slash("privacy"), custom_id, values or None)
        assert "don't know that button" not in reply.text, custom_id
        assert "someone else's" not in reply.text, custom_id
