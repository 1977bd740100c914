"""What a board or a refusal says is so, also after the database or the disk has failed."""

import asyncio
import errno
import io
import logging

import pytest

from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import Show
from bastion.core.days import ONE_DAY
from bastion.core.events import GameChanged
from bastion.core.refusals import RefusalCode
from bastion.core.views import BoardId
from bastion.features.accounts.commands.account import ExportData
from bastion.features.puzzles.commands import OpenMini, OpenPuzzle, SeePuzzleRecord
from bastion.features.rankings.commands.leaderboards import SeeLeaderboard
from bastion.features.rankings.views import Period
from bastion.features.reviews.commands import ReviewGame
from bastion.features.shares.commands import Share
from bastion.features.shares.refusals import ShareRefusal
from bastion.words import boards
from bastion.words.refusals import refusal_words
from data.errors import DatabaseBusy
from tests.club import CHANNEL, count_moves_drawn, line_of
from tests.months import solve_mini
from tests.puzzling import miss, play_right, solve
from tests.world import FIRST_DAY


def lock_after_the_next_save(club, monkeypatch):
    async def locked(*_):
        raise DatabaseBusy("database is locked")

    def lock(event):
        if isinstance(event, GameChanged):
            monkeypatch.setattr(club.app.db, "write", locked)

    club.door.watch(lock)


@pytest.mark.parametrize("wins", [False, True])
async def test_a_saved_move_is_shown_though_the_database_then_locks(club, alice, monkeypatch, wins):
    board = await alice.deal(3)
    await alice.set(public=True)
    lock_after_the_next_save(club, monkeypatch)
    moved = await alice.move(line_of(3) if wins else str(board.position.legal_moves()[0]))
    assert moved.has_moved and moved.position.is_won == wins


async def test_a_reopened_puzzle_says_what_last_happened(alice):
    async def words():
        return boards.prompt(await alice(OpenMini()))

    board = await alice(OpenMini())
    for _ in range(3):
        board = await miss(alice, board)
    assert await words() == boards.prompt(board) and "so I played" in await words()
    board = await play_right(alice, board)
    assert "Right" in await words()
    board = await miss(alice, board)
    assert await words() == boards.prompt(board) and "❌" in await words()


async def test_a_lost_puzzle_that_is_finished_later_gives_the_current_rating(alice):
    for _ in range(4):
        await solve(alice, await alice(OpenPuzzle()))
    lost = await miss(alice, await alice(OpenPuzzle()))
    await solve(alice, await alice(OpenPuzzle(200)))
    then, now = (await alice(SeePuzzleRecord())).ratings
    assert then != now
    assert f"Your rating is now {now}." in boards.victory(await solve(alice, lost))


async def test_a_mini_shared_twice_gets_advice_that_works(club, alice):
    solved = await solve_mini(alice)
    await alice.share(solved)
    refusal = await alice.refused(
        Share(solved.id, CHANNEL, "en", count_moves_drawn), ShareRefusal.JUST_SHARED
    )
    assert refusal_words(refusal).endswith("Share it somewhere else, or again in an hour.")
    club.skip(hours=1)
    assert (await alice.share(solved)).day_result


async def give_up(guest, deal, *, hinted=False):
    board = await guest.deal(deal)
    await guest.move(str(board.position.legal_moves()[0]))
    if hinted:
        await guest(Hint(None))
    await guest.deal(1)
    return BoardId(board.id.game_id)


async def test_a_deal_that_cannot_be_won_makes_no_challenge(club, alice):
    await alice.refused(
        Share(await give_up(alice, 7), CHANNEL, "en", count_moves_drawn), ShareRefusal.NO_CHALLENGE
    )
    assert await club.sql("SELECT * FROM challenges") == []
    assert (await alice.share(await alice(Show(await give_up(alice, 3))))).replay.challenge


@pytest.mark.parametrize("hinted", [False, True])
async def test_a_review_leaves_a_given_up_game_as_it_was(alice, hinted):
    given_up = await give_up(alice, 3, hinted=hinted)
    await alice(ReviewGame(given_up))
    assert ("with help" in boards.status(await alice(Show(given_up)))) == hinted
    assert (await alice.win(3)).about.aided


async def test_tomorrows_mini_points_to_todays(alice):
    assert refusal_words(await alice.refused(OpenMini(FIRST_DAY + ONE_DAY))).endswith("/mini.")


async def test_exports_on_a_full_disk_are_refused_with_one_line_in_the_log(alice, bob, monkeypatch, caplog):
    class OnAFullDisk(io.BytesIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("bastion.features.accounts.export.TemporaryFile", OnAFullDisk)
    with caplog.at_level(logging.WARNING):
        for guest in (alice, alice, bob):
            await guest.refused(ExportData(10**6), RefusalCode.DISK_FULL)
    (line,) = caplog.records
    assert "No space left" in line.message and not line.exc_info


async def test_a_finish_waits_behind_no_leaderboard(club, alice, bob, monkeypatch):
    reports, may_go_on, queued = club.app.db.reports.rows, asyncio.Event(), []

    async def held_up(*query):
        queued.append(query)
        await may_go_on.wait()
        return await reports(*query)

    monkeypatch.setattr(club.app.db.reports, "rows", held_up)
    leaderboard = asyncio.create_task(bob(SeeLeaderboard(Period.MONTH)))
    for board in (await solve_mini(alice), await alice.win_daily()):
        assert board.about.standing.ranking.own.place == 1
    assert len(queued) == 1 and not leaderboard.done()
    may_go_on.set()
    await leaderboard
