"""A bug is an error that leaves the game whole. Only a corrupt game is set aside."""

import sqlite3
from contextlib import closing

import pytest

from bastion.core.commands.moves import Show
from bastion.core.refusals import RefusalCode
from bastion.core.views import BoardId
from bastion.features.daily.commands import OpenDaily
from bastion.features.practice.commands.games import Resume
from bastion.features.practice.commands.records import SeeRecord
from bastion.features.practice.mode import PRACTICE
from bastion.features.puzzles.commands import OpenMini
from bastion.features.puzzles.mini import MINI
from data.games import Cards
from data.schema import migrations
from data.sqlite.upgrading import APPLICATION_ID
from tests.club import open_club


@pytest.mark.parametrize("bug", [TypeError, KeyError, ValueError])
@pytest.mark.parametrize(("mode", "opening"), [(PRACTICE, Resume()), (MINI, OpenMini(skips_warm_up=True))])
async def test_a_bug_in_a_mode_is_an_error_and_the_game_is_there_afterwards(
    alice, monkeypatch, bug, mode, opening
):
    board = await alice(opening)

    async def read_state(*_):
        raise bug

    with monkeypatch.context() as patch:
        patch.setattr(type(mode), "read_state", read_state)
        for command in (Show(board.id), opening):
            with pytest.raises(bug):
                await alice(command)
    assert (await alice(opening)).id == board.id


async def test_a_game_of_an_unknown_mode_is_kept_for_the_release_that_knows_it(club, alice):
    await alice.deal(1)
    board = await alice.move("9c")
    await club.sql("UPDATE games SET kind = 'newer'")
    with pytest.raises(KeyError):
        await alice(Resume())
    await club.sql("UPDATE games SET kind = 'practice'")
    assert (await alice(Resume())).id == board.id


@pytest.mark.parametrize("is_summed", [False, True])
async def test_a_bad_checksum_or_unreadable_cards_set_a_game_aside(club, alice, is_summed):
    board = await alice.deal(1)
    await club.sql("UPDATE games SET position = 'junk'")
    if is_summed:
        (row,) = await club.sql("SELECT dealt, position, played, undone FROM games")
        await club.sql("UPDATE games SET checksum = $1", Cards(*row).checksum)
    await alice.refused(Show(board.id), RefusalCode.DAMAGED_GAME)
    assert await club.sql("SELECT state FROM games") == [("damaged",)]
    assert (await alice(Resume())).id.game_id != board.id.game_id


def as_released(database, path):
    """Copy the players and games into a database of format 8."""
    with closing(sqlite3.connect(path)) as old:
        old.executescript("".join(migrations()[:8]))
        old.executescript(f"PRAGMA user_version = 8; PRAGMA application_id = {APPLICATION_ID}")
        old.execute("ATTACH ? AS now", (str(database),))
        for table in ("players", "games", "deals", "dailies"):
            names = ", ".join(row[1] for row in old.execute(f"PRAGMA main.table_info({table})"))
            old.execute(f"INSERT INTO main.{table} ({names}) SELECT {names} FROM now.{table}")
        old.commit()
    return path


async def test_games_that_were_set_aside_come_back_if_they_read_well(prepared_database, tmp_path):
    (database := tmp_path / "now.sqlite3").write_bytes(prepared_database.read_bytes())
    async with open_club(database) as club:
        alice, bob, cleo = club.alice, club.bob, club.admin
        won, daily = await alice.win(3), await alice.win_daily()
        await alice.deal(2)
        await alice.move(str((await alice(Resume())).position.legal_moves()[0]))
        await alice.deal(1)
        in_play, record = await alice.move("9c"), await alice(SeeRecord())
        await bob.deal(1)
        displaced, corrupt = await bob.move("9c"), await cleo.deal(1)
        await bob.move(str((await bob(OpenDaily())).position.legal_moves()[0]))
        await club.sql("UPDATE games SET state = 'damaged'")
        await club.sql("UPDATE games SET checksum = 1 WHERE player_id = $1", cleo.id)
        newer = await bob.deal(2)
        await bob.win_daily()
    async with open_club(as_released(database, tmp_path / "old.sqlite3"), club.clock) as club:
        alice, bob, cleo = club.alice, club.bob, club.admin
        assert (await alice(Resume())).id == in_play.id and (await alice(OpenDaily())).id == daily.id
        assert (await alice(Show(won.id))).actions == won.actions
        assert (await alice(SeeRecord())).results == record.results
        assert (await bob(Resume())).id == newer.id
        assert (await bob(Show(BoardId(displaced.id.game_id)))).position == displaced.position
        club.skip(days=2)
        assert [result.win is not None for result in (await bob(SeeRecord())).results] == [True]
        await cleo.refused(Show(corrupt.id), RefusalCode.DAMAGED_GAME)
