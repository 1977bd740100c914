"""What a solved Mini says and offers, and how long a newcomer is shown the rules."""

import pytest

from bastion.core.commands.moves import Show
from bastion.core.days import ONE_DAY
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.puzzles.commands import OpenPuzzle
from bastion.features.puzzles.views import Onward
from bastion.words.boards import prompt, victory
from tests import puzzling
from tests.months import finish_mini, open_mini, solve_mini
from tests.puzzling import miss, play_right, solve

TO_MONDAY = 4  # days from the first


async def play_days(club, guest, *misses):
    """Solve a Mini a day, leaving out the days that are None, and return the last one's lines."""
    for number, count in enumerate(misses):
        club.skip(days=bool(number))
        if count is not None:
            solved = await solve_mini(guest, count)
    return victory(solved)


async def test_a_win_shows_this_weeks_squares_so_far_and_none_of_last_weeks(club, alice):
    club.skip(days=TO_MONDAY - 1)
    lines = await play_days(club, alice, 0, 0, 2, None, 0)
    assert "This week: 🟩🟨⬛🟩⬜⬜⬜" in lines and not any("week:**" in line for line in lines)


@pytest.mark.parametrize(
    ("misses", "cheer"),
    [((0,) * 7, "A perfect week"), ((0, 1, 0, 0, 0, 0, 0), "A full week"), ((None, *[0] * 6), None)],
)
async def test_sunday_marks_a_perfect_week_and_a_full_one(club, alice, misses, cheer):
    club.skip(days=TO_MONDAY)
    text = "\n".join(await play_days(club, alice, *misses))
    assert [each for each in ("A perfect week", "A full week") if each in text] == [cheer] * bool(cheer)
    assert ("milestone" in text) == bool(cheer)


async def test_a_day_solved_late_fills_no_square_and_leads_to_todays_mini(club, alice):
    begun = await open_mini(alice)
    club.skip(days=2)
    late = await solve(alice, begun)
    assert late.about.onward[0] is Onward.MINI and not any("Next Mini" in line for line in victory(late))
    assert "This week: ⬛⬛⬛⬛⬛🟩⬜" in victory(await solve_mini(alice))


async def test_a_win_says_when_the_next_mini_comes(club, alice):
    club.clock.now = club.clock.now.replace(hour=10, minute=10)
    assert victory(await solve_mini(alice))[-1] == "Next Mini in 14 hours."
    club.skip(hours=13, minutes=30)
    assert victory(await alice(Show(None)))[-1] == "Next Mini in 20 minutes."


async def test_a_reminder_that_is_passed_over_three_times_gives_way_to_the_full_deal(club, alice):
    offered = []
    for _ in range(4):
        offered.append((await solve_mini(alice)).about.onward[-2])
        club.skip(days=1)
    assert offered == [Onward.REMIND] * 3 + [Onward.FULL_DEAL]


async def test_a_solved_mini_leads_on_and_back_to_the_menu(world):
    solved = await finish_mini(world.alice)
    assert list(solved.buttons) == ["Results", "Share", "Solution", "Journey", "Remind me", "Menu"]
    assert "You solved today's Mini" in (await world.alice.click(solved, "Menu")).text


async def test_rules_are_shown_until_two_minis_are_solved(club, alice):
    shown = []
    for _ in range(3):
        board = await open_mini(alice)
        shown.append("one rank up or down" in prompt(board))
        await solve(alice, board)
        club.skip(days=1)
    assert shown == [True, True, False] and "one rank" not in prompt(await alice(OpenPuzzle()))
    await alice(DeleteData())
    assert "one rank" in prompt(await puzzling.open_mini(alice, club.today - ONE_DAY))


async def test_a_puzzles_height_is_the_same_on_every_board_and_holds_every_column(alice):
    board = await alice(OpenPuzzle(5))
    tallest = board.about.steps.tallest
    while not board.ending:
        assert board.about.steps.tallest == tallest >= max(map(len, board.position.columns))
        board = await (play_right if board.about.miss or board.moves else miss)(alice, board)
