"""Group games in a database of format 8 get their own statuses, and open ones a job."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from data.storage import open_database

RELEASED = Path(__file__).parents[2] / "formats" / "format-8.db"
# The game's state and the board's result before, its moves, and both afterwards.
BOARDS = [
    ("replaced", "lost", 3, "lost", "lost"),
    ("replaced", "quiet", 3, "ended", "quiet"),
    ("open", None, 2000, "ended", "full"),
    ("open", None, 1999, "open", None),
]


async def test_boards_carry_over(tmp_path):
    path = shutil.copy(RELEASED, tmp_path / "bastion.sqlite3")
    with closing(sqlite3.connect(path)) as old, old:
        ids = [each for (each,) in old.execute("SELECT id FROM games ORDER BY id LIMIT 4")]
        for game_id, (state, result, moves, *_) in zip(ids, BOARDS, strict=True):
            old.execute("UPDATE games SET state = ?, slot = id WHERE id = ?", (state, game_id))
            old.execute("INSERT INTO together_boards VALUES (?, 1, NULL, 'en', 0, ?)", (game_id, result))
            old.executemany(
                "INSERT INTO together_turns VALUES (?, ?, NULL, 'move', 0, '', TRUE, 0, 0)",
                [(game_id, revision) for revision in range(moves)],
            )
    db = await open_database(path)
    try:
        found = await db.rows(
            "SELECT state, result FROM games JOIN together_boards ON game_id = id ORDER BY id"
        )
        checked = await db.rows("SELECT item_id FROM jobs WHERE kind = 'together-check'")
    finally:
        await db.close()
    assert [tuple(row) for row in found] == [each[3:] for each in BOARDS]
    assert [row[0] for row in checked] == ids[3:]
