"""A database from before the Journey keeps its credit and its open games."""

import shutil
from pathlib import Path

import pytest

from bastion.core.commands.moves import Show
from bastion.core.player import Player
from bastion.core.views import BoardId
from bastion.features.journey.commands import SeeMap
from bastion.features.journey.refusals import JourneyRefusal
from tests.club import Guest, open_club
from tests.data.files import sql
from tests.features.journey.playing import line_of

RELEASED = Path(__file__).parents[2] / "formats" / "format-8.db"
LESSON, WARM_UP = 4, 8  # its open games of those kinds


@pytest.fixture
def released(tmp_path):
    return shutil.copy(RELEASED, tmp_path / "released.db")


def owner_of(game_id, club):
    ((player_id,),) = sql(club.database, f"SELECT player_id FROM games WHERE id = {game_id}")
    return Guest(club, Player(player_id))


@pytest.mark.parametrize(
    ("change", "levels"),
    [
        ("SELECT 1", []),
        ("UPDATE players SET is_tutored = TRUE", [1, 2, 3]),
        (f"UPDATE games SET state = 'won' WHERE id = {WARM_UP}", [1, 2, 3]),
        (f"""UPDATE games SET memo = '{{"reached": 1}}' WHERE id = {WARM_UP}""", [1]),
        (f"""UPDATE games SET memo = '{{"misses": [0], "reached": 2}}' WHERE id = {WARM_UP}""", [1, 2]),
    ],
)
async def test_the_tutorial_and_each_board_of_the_warm_up_keep_their_credit(released, change, levels):
    sql(released, change)
    async with open_club(released) as club:
        assert (await owner_of(WARM_UP, club)(SeeMap())).progress.by_level == dict.fromkeys(levels, 3)


async def test_an_open_warm_up_goes_on_and_an_open_lesson_leads_to_the_journey(released):
    async with open_club(released) as club:
        newcomer = owner_of(WARM_UP, club)
        await newcomer(Show(BoardId(WARM_UP)))
        await newcomer.move(line_of(1))
        assert (await newcomer(SeeMap())).progress.by_level == {1: 3}
        refusal = await owner_of(LESSON, club).refused(Show(BoardId(LESSON)), JourneyRefusal.TUTORIAL_GONE)
        assert refusal.board.about.standing.level.number == 1
