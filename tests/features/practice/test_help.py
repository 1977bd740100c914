"""Help belongs to a player and a deal of one game, and makes every later win of that deal aided."""

from datetime import timedelta

import pytest

from bastion.core.commands.hints import Hint, Rewind
from bastion.core.commands.moves import Restart, Show
from bastion.core.refusals import RefusalCode
from bastion.core.views import Action, Outlook
from bastion.features.daily.commands import OpenDaily
from bastion.features.daily.refusals import DailyRefusal
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.commands.records import SeeRecord
from bastion.features.practice.mode import DealRequest
from bastion.features.reviews.commands import ReviewGame
from tests.club import line_of, scores
from tests.world import FIRST_DAY

LONG_OVER = FIRST_DAY - timedelta(2)


async def take(guest, kind, deal=3):
    if kind == "review":
        await guest(ReviewGame((await guest.win(deal)).id))
    elif kind == "coach":
        await guest.set(coach=True)
        await guest.deal(deal)
        await guest.move("3c")
        await guest.set(coach=False)
    else:
        await guest({"hint": Hint, "rewind": Rewind}[kind]((await guest.deal(deal)).id))


@pytest.mark.parametrize("kind", ["hint", "rewind", "review", "coach"])
async def test_help_outlives_its_game_and_a_restart_of_the_bot(club, alice, bob, kind):
    await take(alice, kind)
    await alice.deal(1)
    await club.restart()
    assert (await alice.win(3)).about.best.aided
    assert not (await bob.win(3)).about.best.aided
    shared = await bob.share(await bob(Show(None)))
    await alice.accept(shared)
    await alice.move(line_of(3))
    assert (await bob.scores_on(shared))[alice.id][1]


async def test_help_in_one_game_is_not_blamed_on_the_same_number_in_another(alice, bob):
    await alice(Hint((await alice.deal(2, "fortress")).id))
    shared = await bob.share(await bob.win(2))
    await alice.accept(shared)
    assert not (await alice.move(line_of(2))).about.aided
    assert (await alice.win(2, "fortress")).about.aided


@pytest.mark.parametrize("asks", [False, True])
async def test_a_past_days_best_line_is_shown_only_when_asked_for_and_is_then_help(club, alice, bob, asks):
    board = await alice(OpenDaily(LONG_OVER))
    assert board.advice is None and Action.REVIEW in board.actions
    if asks:
        await alice(ReviewGame(board.id))
    shared = await bob.share(await bob.win(board.about.deal))
    await alice.accept(shared)
    await alice.move(line_of(board.about.deal))
    assert (await bob.scores_on(shared))[alice.id][1] == asks


async def test_an_earlier_win_stands_and_is_described_the_same_way_everywhere(club, alice):
    won = await alice.win_daily(detours=1)
    await alice.insist(ReviewGame(won.id))
    assert (await alice.win_daily()).about.aided
    standing = won.about.best.moves, False
    assert scores(await alice.leaderboard()) == {alice.id: standing}
    club.skip(days=1)
    await alice.win_daily()
    club.skip(days=1)
    shared = await alice.share(won)
    assert shared.about.best == won.about.best == (await alice(SeeRecord())).results[0].win
    assert shared.replay.picture == f"{won.about.best.moves} moves".encode()
    assert await alice.scores_on(shared) == {alice.id: standing}
    assert shared.day_result.streak == 1


@pytest.mark.parametrize("command", [Hint, Rewind])
async def test_todays_first_help_asks_and_declining_costs_nothing(alice, command):
    board = await alice(OpenDaily())
    await alice.refused(ReviewGame(board.id, agreed=True), RefusalCode.REVIEW_LATER)
    question = await alice.refused(command(None), RefusalCode.WOULD_BE_HELP)
    assert not question.board.about.aided and not (await alice(Show(None))).about.aided
    assert (await alice(question.go_ahead)).advice.move
    assert (await alice(Hint(None))).advice.move
    assert (await alice.win_daily()).about.aided


async def test_practice_on_a_deal_before_its_day_is_a_rehearsal_and_is_barred_on_the_day(club, alice):
    day = FIRST_DAY + timedelta(3)
    practice = await alice.deal((await club.daily(day)).deal)
    club.skip(days=3)
    ranked = (await alice.refused(Hint(practice.id), DailyRefusal.IS_TODAYS_DAILY)).board
    assert (ranked.about.day, ranked.about.deal, ranked.about.aided) == (day, None, True)


@pytest.mark.parametrize("wishes", [{}, {"variant": "fortress"}, {"take_back": True}])
async def test_asking_for_todays_deal_by_number_opens_the_ranked_game(club, alice, wishes):
    wanted = DealRequest(deal=(await club.daily()).deal, **wishes)
    assert (await alice.refused(Deal(wanted), DailyRefusal.IS_TODAYS_DAILY)).board.about.day == FIRST_DAY
    assert await club.sql("SELECT kind FROM games") == [("daily",)]


async def test_going_back_is_never_advised_on_a_deal_that_cannot_be_won(alice):
    await alice.set(coach=True)
    board = await alice.deal(7)
    moved = await alice.move(str(board.position.legal_moves()[0]))
    for board in (moved, await alice(Restart(None))):
        assert board.is_hopeless and Action.REWIND not in board.actions
        assert board.outlook in (Outlook.LOST, Outlook.NO_WAY_FORWARD)
