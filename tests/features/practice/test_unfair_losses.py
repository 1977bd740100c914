"""Games that a player must not lose: one that has no win, and one whose deal becomes the daily."""

from bastion.core.command import Question
from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import Show
from bastion.engine.difficulty import Difficulty
from bastion.engine.rules import Variant
from bastion.features.daily.commands import OpenDaily
from bastion.features.practice.commands.games import New, Resume
from bastion.features.practice.commands.records import SeeRecord
from bastion.services.solver import searches
from bastion.services.solver.deal_book import DealBook
from tests.world import FIRST_DAY

NO_WIN = 7


async def any_move(player, board):
    return await player.move(str(board.position.legal_moves()[0]))


async def test_a_deal_with_no_win_is_not_called_hard(alice):
    assert (await alice.deal(NO_WIN)).about.difficulty is None


async def test_leaving_a_deal_with_no_win_is_no_loss(alice):
    await alice.win(3)
    await any_move(alice, await alice.deal(NO_WIN))
    board = await alice(Hint(None))
    question = await alice.refused(New(board.id))
    assert board.is_hopeless and isinstance(question, Question) and not question.values["is_a_loss"]
    await alice(question.go_ahead)
    record = await alice(SeeRecord())
    assert [result.deal for result in record.results] == [3] and record.wins_in_a_row.current == 1


async def test_nor_is_it_when_there_was_no_time_to_rate_the_deal(alice, monkeypatch):
    async def too_slow(*_):
        raise TimeoutError

    with monkeypatch.context() as patch:
        patch.setattr(DealBook, "surveyed", too_slow)
        await any_move(alice, await alice.deal(NO_WIN))
    await alice(Hint(None))
    await alice.deal(1)
    assert (await alice(SeeRecord())).results == []


async def test_a_hard_deal_can_be_won_even_when_any_deal_will_do(alice):
    await alice.set(winnable=False)
    for _ in range(25):
        board = await alice.deal(game="fortress", difficulty=Difficulty.HARD)
        assert board.about.difficulty is Difficulty.HARD and board.about.variant is Variant.FORTRESS


async def test_a_game_whose_deal_becomes_the_daily_is_kept_until_that_day_is_over(club, alice):
    day = FIRST_DAY.replace(day=FIRST_DAY.day + 3)
    number = searches.daily_deal(day)[0].deal
    kept = await any_move(alice, await alice.deal(number))
    club.skip(days=3)
    other = await alice(Resume())
    assert other.about.deal != number
    assert (await alice(OpenDaily())).about.is_helped  # it was rehearsed all the same
    assert (await alice(SeeRecord())).results == []
    club.skip(days=3)
    assert (await alice(Show(kept.id))).ending is None
    await alice.win(3)
    assert (await alice(Resume())).id == kept.id
    await alice.deal(1)
    assert (await alice(SeeRecord())).results[-1].deal == number
