"""Today's finishers and yesterday's story, on the post."""

import json
import re
from dataclasses import replace

import pytest

from bastion.features.accounts.commands.account import DeleteData, ExportData
from bastion.features.posts.commands import SeeDailyPost
from bastion.features.posts.views import Finisher, Finishers
from bastion.features.puzzles.views import Steps
from bastion.features.rankings.views import Contest, Period, PeriodWinners, Ranking, Standing
from bastion.features.servers.commands.membership import MemberGone
from bastion.features.servers.commands.setup import HideOrShow
from bastion.words import languages, speaking
from cogs.kit.message_limits import CONTENT, length
from cogs.kit.screen import legible
from cogs.posts.finishers import batch_screen
from cogs.posts.screens import daily_words, post_buttons
from tests.club import SERVER
from tests.months import finish_mini, named, open_mini, post_all, set_up, solve_mini
from tests.puzzling import play_right, solve

PITCH = "solitaire puzzle of about three minutes"


async def todays(club):
    await post_all(club)
    return await club.bot(SeeDailyPost(SERVER, club.today))


def labels(post):
    return [each["label"] for row in post_buttons(post, False) for each in row]


async def test_the_post_pictures_the_mini_and_has_every_finisher_with_ties_on_one_line(club):
    await set_up(club)
    ann, ben, cy, di = (named(club, name) for name in ("ann", "ben", "cy", "di"))
    board = await open_mini(di)
    empty = await todays(club)
    assert empty.position == board.position and PITCH in daily_words(empty)
    await solve_mini(ann)
    await solve_mini(ben)
    await solve_mini(cy, misses=1)
    await solve(di, await play_right(di, board), misses=1)
    words, rest = daily_words(await todays(club)), "🟩" * (len(board.about.steps.misses) - 2)
    assert PITCH in words
    assert f"4 solved\n🥇 🟩🟩{rest} ann, ben\n🥉 🟨🟩{rest} cy · 🟩🟨{rest} di\n" in words


async def test_past_forty_the_rest_are_counted_and_a_button_gives_a_players_place(club):
    await set_up(club)
    for number in range(42):
        await solve_mini(named(club, f"p{number:02}"), misses=number // 41)
    post = await todays(club)
    assert re.findall(r"p\d\d", daily_words(post)) == [f"p{number:02}" for number in range(40)]
    assert "and 2 more players" in daily_words(post) and "My place" in labels(post)


@pytest.mark.parametrize(
    "name", ["♠" * 32, "🃏" * 32, "*_`" * 10, "<@1> @everyone [a](http://b.c)", "ש" * 32, None]
)
async def test_no_crowd_of_odd_names_breaks_a_limit_or_makes_markup(club, alice, name):
    await set_up(club)
    await solve_mini(alice, misses=1)
    club.skip(days=1)
    post, ids = await todays(club), range(10**18, 10**18 + 41)
    rows = [Steps(7, tuple(each >> bit & 1 for bit in range(7)), frozenset(), None) for each in ids]
    finishers = Finishers([Finisher(at + 1, ids[at], name, rows[at]) for at in range(40)], 200)
    tied = [Standing(1, each, 30, False, 500, 7, name) for each in ids]
    everyone = Ranking(tied, 200)
    post = replace(
        post,
        mini=finishers,
        top=everyone,
        players=200,
        recap=replace(post.recap, deal=everyone, mini=everyone, first_timers=tied, milestones=tied),
        crownings=[
            PeriodWinners(period, club.today, contest, tied, [])
            for period in (Period.MONTH, Period.WEEK)
            for contest in Contest
        ],
    )
    for language in languages():
        with speaking(language):
            for words in daily_words(post), batch_screen(finishers).content:
                assert length(legible(words)) <= CONTENT
                assert not re.search(r"<@1>|@everyone|http://|(?<!\\)[_`]", words)


async def test_the_next_post_tells_yesterdays_story(club):
    await set_up(club)
    ann, ben, cy = (named(club, name) for name in ("ann", "ben", "cy"))
    for _ in range(2):
        await solve_mini(ann)
        club.skip(days=1)
    await solve_mini(ann)
    await solve_mini(ben)
    await solve(cy, await play_right(cy, await open_mini(cy)), misses=2)
    club.skip(days=1)
    post = await todays(club)
    assert daily_words(post).partition("**Sat 3 Jan 2026**\n")[2].splitlines() == [
        "👑 ann, ben · Mini · no misses",
        "🪤 Move 2 caught 1 of 3 players",
        "🌱 First Mini: ben, cy",
        "🔥 3-day streak · ann",
        "🔥 Server streak: 3 days",
    ]
    assert "Yesterday's solution" not in labels(post)
    club.skip(hours=12)
    assert "Yesterday's solution" in labels(await todays(club))
    with (await ann(ExportData(10**6))).file as file:
        file.seek(0)
        exported = json.load(file)
    assert exported["streak_milestones"] == [{"day": "2026-01-03", "days": 3}]


@pytest.mark.parametrize("how", ["rankings off", "hidden", "left", "deleted"])
async def test_a_player_who_is_removed_leaves_no_trace_on_the_post(club, how):
    await set_up(club)
    ann, zed = named(club, "ann"), named(club, "zed")
    for day in range(4):
        await solve_mini(zed, misses=day // 2)
        await solve_mini(ann) if day >= 2 else None
        club.skip(days=day < 3)
    assert daily_words(await todays(club)).count("zed") == 2
    await {
        "rankings off": lambda: zed.set(rankings=False),
        "hidden": lambda: club.admin(HideOrShow(zed.id)),
        "left": lambda: club.bot(MemberGone(SERVER, zed.id)),
        "deleted": lambda: zed(DeleteData()),
    }[how]()
    words = daily_words(await todays(club))
    assert "zed" not in words and "caught" not in words and "1 solved" in words


async def test_a_hidden_player_leaves_the_figures_of_a_post_that_is_weeks_old(world):
    await finish_mini(world.alice)
    await world.skip(days=1)
    await world.admin.slash("setup", channel=world.channel, timezone="UTC")
    await finish_mini(world.alice, misses=1)
    await finish_mini(world.bob)
    await world.skip(days=1)
    post = world.posts()[-1]
    assert "caught 1 of 2" in post.text and "alice" not in post.text
    await world.skip(days=12)
    await world.admin.pick(await world.admin.slash("setup"), world.alice.actor)
    await world.tick(4)
    assert "caught" not in post.text
