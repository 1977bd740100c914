"""Which game a command acts on, and which settings it is played with."""

import pytest

from bastion import Card
from bastion.core.commands.moves import MakeMoves, Show, Tap
from bastion.core.refusals import RefusalCode
from bastion.core.views import BoardId
from bastion.engine.difficulty import Difficulty
from bastion.features.daily.commands import OpenDaily
from bastion.features.journey.commands import OpenLevel
from bastion.features.practice.commands.games import GoBack, New, PlayAgain, Resume
from bastion.features.practice.refusals import PracticeRefusal
from bastion.features.reviews.commands import ReviewGame
from tests.club import line_of


async def test_leaving_the_journey_brings_back_the_game_that_was_at_hand(alice):
    practice, daily = await alice.deal(1), await alice(OpenDaily())
    for command, board in ((Resume(), practice), (OpenDaily(), daily)):
        await alice(command)
        await alice(OpenLevel(1))
        await alice(OpenLevel(20))
        assert (await alice(GoBack())).id == board.id


@pytest.mark.parametrize("old_game", ["won", "lost daily"])
async def test_looking_back_at_an_old_game_leaves_the_live_one_at_hand(club, alice, old_game):
    old = await (alice.win(3) if old_game == "won" else alice(OpenDaily()))
    club.skip(days=2)
    live = await alice.deal(1)
    for command in (Show, ReviewGame, Show):
        await alice(command(BoardId(old.id.game_id)))
    assert (await alice.move("9c")).id.game_id == live.id.game_id


@pytest.mark.parametrize("first", [OpenDaily(), OpenLevel(1)])
async def test_a_newcomers_first_deal_is_easy_whatever_they_opened_before(alice, first):
    await alice(first)
    board = await alice(Resume())
    assert board.about.difficulty is Difficulty.EASY


async def test_new_keeps_the_difficulty_that_was_asked_for(alice):
    board = await alice.deal(difficulty=Difficulty.HARD)
    for _ in range(3):
        board = await alice(New(board.id))
        assert board.about.difficulty is Difficulty.HARD
    won = await alice.move(line_of(board.about.deal))
    assert (await alice(New((await alice(PlayAgain(won.id))).id))).about.difficulty is Difficulty.HARD


async def test_a_setting_reaches_the_board_that_is_open(alice):
    board, nine = await alice.deal(1), Card.parse("9C")
    await alice.set(autoplay=False, public=True)
    held = await alice(Tap(board.id, nine))
    assert (held.held, held.moves, held.is_public) == (nine, 0, True)
    await alice.set(autoplay=True, public=False)
    moved = await alice(Tap(board.id, nine))
    assert (moved.held, moved.moves, moved.is_public) == (None, 1, False)


async def test_only_its_owner_reaches_a_game_and_only_as_they_last_saw_it(alice, bob):
    board = await alice.deal(1)
    await bob.refused(MakeMoves(board.id, "9c"), RefusalCode.NOT_YOUR_GAME)
    await alice.set(public=True)
    await alice.move("9c")
    assert (await bob.refused(Show(board.id), PracticeRefusal.WATCHING)).values["deal"] == 1
    assert (await alice.refused(MakeMoves(board.id, "8c"), RefusalCode.BOARD_CHANGED)).board.moves == 1


async def test_a_card_that_is_home_already_gets_a_reason(alice):
    await alice.deal(2)
    assert "A♦ is already home" in str((await alice.refused(MakeMoves(None, "ad"))).values["error"])
