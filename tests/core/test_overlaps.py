"""Commands that overlap, which SimCord cannot send."""

import asyncio

import pytest

from bastion import Card
from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import Show, Tap
from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.daily.commands import OpenDaily
from bastion.features.practice.commands.games import Deal, Resume
from bastion.features.practice.mode import DealRequest
from bastion.features.practice.refusals import PracticeRefusal
from bastion.features.rankings import rankings
from bastion.features.reviews.commands import ReviewGame
from bastion.features.shares.commands import Share
from bastion.features.shares.refusals import ShareRefusal
from tests.club import CHANNEL, count_moves_drawn
from tests.world import FIRST_DAY


def meanwhile(guest, command):
    """To be called as another command begins to wait."""
    return lambda in_public: guest(command)


async def test_taps_that_race_play_one_move(alice):
    board = await alice.deal(1)
    taps = [alice(Tap(board.id, Card.parse(card))) for card in ("9C", "9C", "8C", "TC")]
    results = await asyncio.gather(*taps, return_exceptions=True)
    assert [each.code for each in results if isinstance(each, Refusal)] == [RefusalCode.BOARD_CHANGED] * 3
    assert (await alice(Show(None))).moves == 1


async def test_a_hint_for_a_position_that_was_left_is_dropped_and_is_not_help(alice):
    board = await alice.deal(1)
    await alice.refused(
        Hint(board.id), RefusalCode.MOVED_MEANWHILE, meanwhile(alice, Tap(board.id, Card.parse("9C")))
    )
    assert not (await alice(Show(None))).about.aided


async def test_a_move_made_while_a_new_deal_is_chosen_is_not_thrown_away(club, alice):
    await alice.deal()
    await club.sql("UPDATE deals SET in_stock = FALSE")  # so that the next deal takes a search
    board = await alice.deal(1)
    await alice.refused(
        Deal(DealRequest()), PracticeRefusal.WOULD_GIVE_UP, meanwhile(alice, Tap(board.id, Card.parse("9C")))
    )
    assert (await alice(Resume())).id.game_id == board.id.game_id


async def test_a_doubled_play_button_makes_one_daily(alice):
    boards = await asyncio.gather(*(alice(OpenDaily()) for _ in range(3)))
    assert len({board.id for board in boards}) == 1


async def test_a_doubled_share_makes_one_challenge(club, alice):
    share = Share((await alice.win(3)).id, CHANNEL, "en", count_moves_drawn)
    results = await asyncio.gather(alice(share), alice(share), return_exceptions=True)
    assert [each.code for each in results if isinstance(each, Refusal)] == [ShareRefusal.JUST_SHARED]
    assert await club.sql("SELECT count(*) FROM challenges") == [(1,)]


@pytest.mark.parametrize("under_way", ["deal", "first deal", "daily", "share", "review", "hint"])
async def test_deleting_while_something_is_under_way_brings_nothing_back(club, alice, under_way):
    won = None if under_way == "first deal" else await alice.win(3)
    if under_way == "hint":
        await alice.deal(1)
    command = {
        "daily": OpenDaily(FIRST_DAY.replace(2025, 12, 1)),
        "share": Share(won and won.id, CHANNEL, "en", count_moves_drawn),
        "review": ReviewGame(None),
        "hint": Hint(None),
    }.get(under_way, Deal(DealRequest(deal=5)))
    refusal = await alice.refused(command, before_waiting=meanwhile(alice, DeleteData()))
    assert refusal.code is (RefusalCode.NO_GAME if under_way == "hint" else RefusalCode.DELETED_MEANWHILE)
    for table in ("players", "games", "help", "plans", "reviews", "challenges", "members"):
        assert await club.sql(f"SELECT count(*) FROM {table}") == [(0,)]


async def test_a_winning_tap_in_a_huge_server_goes_without_a_slow_ranking(alice, monkeypatch):
    monkeypatch.setattr("bastion.features.rankings.rankings._SMALL_RANKING", 0)
    with monkeypatch.context() as slow:
        slow.setattr(rankings, "page", lambda *_, **__: asyncio.Event().wait())
        won = await alice.win_daily()
    assert (won.about.standing.ranking, won.about.standing.streak.current) == (None, 1)
    assert (await alice(Show(None))).about.standing.ranking.total == 1
