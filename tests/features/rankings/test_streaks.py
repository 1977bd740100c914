"""A streak survives one missed day in any seven."""

import random
from datetime import timedelta

import pytest

from bastion.features.rankings.commands.leaderboards import SeeMyDay
from bastion.features.rankings.streaks import count
from bastion.words.rankings import standing_words
from tests.features.posts.recount import streak_of
from tests.months import solve_mini
from tests.world import FIRST_DAY


def days(diary, mark):
    return {FIRST_DAY + timedelta(at) for at, each in enumerate(diary) if each == mark}


def counted(diary):
    """A diary has W for a win, - for a miss and s for a spared day. Its last day is still open."""
    return count(days(diary, "W"), days(diary, "s"), FIRST_DAY + timedelta(len(diary) - 1))


@pytest.mark.parametrize(
    ("diary", "current", "best", "has_survived"),
    [
        ("-", 0, 0, False),
        ("WW-", 2, 2, False),
        ("WW--", 2, 2, True),
        ("WW---", 0, 2, False),
        ("WW-W", 3, 3, True),
        ("WW--W", 1, 2, False),
        ("W-WWWWW-W", 1, 6, False),  # two misses in seven days
        ("W-WWWWWW-W", 8, 8, True),
        ("W-WWWWWW", 7, 7, True),
        ("W-WWWWWWW", 8, 8, False),
        ("W-W-W-W", 2, 2, True),  # a new streak starts with a miss to spare
        ("Wss-W", 2, 2, True),
        ("WssW", 2, 2, False),
    ],
)
def test_one_miss_in_any_seven_days_is_forgiven(diary, current, best, has_survived):
    streak = counted(diary)
    assert (streak.current, streak.best, streak.has_survived) == (current, best, has_survived)


def test_no_streak_is_shorter_than_its_unbroken_run_and_the_recount_agrees():
    dice = random.Random(29)
    for _ in range(500):
        diary = "".join(dice.choices("W-s", [12, 3, 1], k=40))
        streak, runs = counted(diary), [run.count("W") for run in diary.removesuffix("-").split("-")]
        assert streak.current >= runs[-1] and streak.best >= max(runs)
        plain = diary.replace("s", "W")
        assert counted(plain)[:2] == streak_of(days(plain, "W"), FIRST_DAY + timedelta(39))


async def test_a_win_says_that_it_is_a_first_a_milestone_or_a_survival(club, alice):
    said = []
    for gap in (1, 1, 2, 1):
        standing = (await solve_mini(alice)).about.standing
        said.append(
            standing_words(standing, is_closed=False)
            .removeprefix("Place 1 of 1 here · ")
            .replace("\u00a0", " ")
        )
        club.skip(days=gap)
    assert said == [
        "🔥 1-day streak · 🌱 Your first Mini",
        "🔥 2-day streak",
        "🔥 3-day streak. A milestone!",
        "🔥 4-day streak, despite a missed day",
    ]


async def test_days_that_an_older_database_spared_still_break_nothing(club, alice):
    await solve_mini(alice)
    for day in ("2026-01-02", "2026-01-03"):
        await club.sql("INSERT INTO spared_days VALUES ($1, $2)", alice.id, day)
    club.skip(days=3)
    await solve_mini(alice)
    assert await alice(SeeMyDay()) == ((2, 2, None), 1)
