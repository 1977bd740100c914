"""What the post and its thread say."""

import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from bastion.engine.position import Position
from bastion.features.accounts.commands.account import DeleteData, ExportData
from bastion.features.puzzles.views import Steps
from bastion.features.rankings.views import Contest, Period, PeriodWinners, Ranking, Standing
from bastion.features.results import finishers
from bastion.features.results.views import Finisher, Finishers
from bastion.features.servers.commands.membership import note_member_gone
from bastion.features.servers.commands.setup import HideOrShow
from bastion.words import languages, speaking
from cogs.kit.message_limits import CONTENT, length
from cogs.kit.screen import legible
from cogs.posts.finishers import batch_screen
from cogs.posts.screens import daily_words, post_buttons
from tests.club import SERVER
from tests.features.posts.crowds import add_finishers, ordinary_names, post_of
from tests.months import finish_mini, named, open_mini, set_up, solve_mini, win
from tests.puzzling import play_right, solve
from tests.world import FIRST_DAY, START


def labels(post):
    return [each["label"] for row in post_buttons(post, False) for each in row]


def lines(post):
    return daily_words(post).replace("\u00a0", " ").splitlines()


async def test_the_post_has_the_mini_a_row_for_each_count_of_misses_and_a_line_for_the_deal(club):
    await set_up(club)
    ann, ben, cy, di = (named(club, name) for name in ("ann", "ben", "cy", "di"))
    board = await open_mini(di)
    pitch = f"Today's solitaire Mini: win in {len(board.about.steps.misses)} moves."
    empty = await post_of(club)
    assert empty.position == board.position and labels(empty) == ["Mini", "Full deal", "Results"]
    assert lines(empty)[:3] == ["**Bastion · Thu 1 Jan**", pitch, "It takes about three minutes."]
    await solve_mini(ann), await solve_mini(ben), await solve_mini(cy, misses=1)
    await solve(di, await play_right(di, board), misses=1)
    moves = (await win(ben)).moves
    await win(cy, detours=1)
    assert lines(await post_of(club)) == [
        "**Bastion · Thu 1 Jan** · 🔥 1 day",
        pitch,
        "🥇 No misses: ann, ben",
        "1 miss: cy, di",
        f"Full deal · best known: {moves} moves · 🥇 ben, {moves} moves",
    ]


@pytest.mark.parametrize("crowd", [20, 40, 300])
async def test_twenty_ordinary_names_fit_in_every_language_and_the_rest_are_counted(club, crowd):
    await set_up(club)
    await add_finishers(club, ordinary_names(crowd))
    await win(named(club, "Zed"))
    post = await post_of(club)
    # The least room that a weekday has: a tall picture, a ping with its button, and a group's board.
    tall = Position.parse("KHQHJHTH9H8H7H6H5H4H3H2H KS - - - - - - - - - -")
    post = replace(post, position=tall, server=replace(post.server, role_id=1), group_boards=[(2, 3)])
    for language in languages():
        with speaking(language):
            words = daily_words(post, "Solitaire players")
        count = len(re.findall(rf"\b({'|'.join(ordinary_names(30))})\b", words))
        assert count >= 20, words
        assert count == crowd or re.search(rf" · \D*{crowd - count}\b", words), words


@pytest.mark.parametrize(
    "name",
    ["♠" * 32, "🃏" * 32, "*_`" * 10, "<@1> @everyone [a](http://b.c)", "ש" * 32, "e" + "\u0301" * 31, None],
)
async def test_no_crowd_of_odd_names_breaks_a_limit_or_makes_markup(club, name):
    await set_up(club)
    ids = range(10**18, 10**18 + 40)
    rows = [Steps(7, tuple(each >> bit & 1 for bit in range(7)), frozenset(), None) for each in ids]
    batch = Finishers([Finisher(ids[at], name, rows[at], True, 50 * at) for at in range(40)], 200)
    tied = [Standing(1, each, 30, False, 500, 7, name) for each in ids]
    post = replace(
        await post_of(club),
        mini=Ranking(tied, 200),
        deal=Ranking(tied, 200),
        crownings=[
            PeriodWinners(period, club.today, contest, tied)
            for period in (Period.MONTH, Period.WEEK)
            for contest in Contest
        ],
    )
    for language in languages():
        with speaking(language):
            for words in daily_words(post), batch_screen(batch).content:
                assert length(legible(words)) <= CONTENT
                assert not re.search(r"<@1>|@everyone|http://|(?<!\\)[_`]", words)


async def test_a_post_gains_its_ending_at_midnight_and_its_solution_when_the_date_is_over_everywhere(club):
    await set_up(club)
    ann, ben = named(club, "ann"), named(club, "ben")
    await solve_mini(ann)
    await solve(ben, await play_right(ben, await open_mini(ben)), misses=2)
    live = await post_of(club)
    assert "caught" not in daily_words(live) and live.changes_at == (START + timedelta(1)).timestamp()
    club.skip(days=1)
    assert "ann" not in daily_words(await post_of(club))
    ended = await post_of(club, FIRST_DAY)
    assert lines(ended)[2:4] == ["👑 No misses: ann", "2 misses: ben"]
    assert lines(ended)[-1] == "🪤 Move 2 caught 1 of 2 players" and "Today" not in daily_words(ended)
    assert "Solution" not in labels(ended) and ended.changes_at == (START + timedelta(1.5)).timestamp()
    club.skip(hours=12)
    safe = await post_of(club, FIRST_DAY)
    assert labels(safe)[-1] == "Solution" and safe.changes_at is None


async def test_the_ending_and_the_solution_reach_the_channel_with_no_news_and_across_a_restart(world):
    await world.admin.slash("setup", channel=world.channel)
    await finish_mini(world.alice, misses=1)
    await world.skip(days=1)
    await world.tick(11)
    post = world.posts()[0]
    assert "👑 1 miss: alice" in post.text and "caught 1 of 1" in post.text and "Solution" not in post.buttons
    await world.restart()
    await world.skip(hours=12)
    await world.tick(11)
    assert (await world.bob.click(post, "Solution")).private and len(post.handle.attachments) == 1


async def test_a_servers_streak_survives_a_day_that_nobody_won_and_says_so(club, alice):
    await set_up(club)
    for gap in (1, 2):
        await solve_mini(alice)
        club.skip(days=gap)
    assert lines(await post_of(club))[0].endswith("🔥 2 days, despite a missed day")


async def test_firsts_and_milestones_go_to_the_thread_and_not_to_the_post(club):
    await set_up(club)
    ann, ben = named(club, "ann"), named(club, "ben")
    for _ in range(2):
        await solve_mini(ann)
        club.skip(days=1)
    await solve_mini(ann), await solve_mini(ben)
    batch = await finishers.among(club.app.db, SERVER, club.today, [ann.id, ben.id])
    squares, *cheers = batch_screen(batch).content.splitlines()
    assert squares.endswith("🟩 ann, ben") and cheers == ["🌱 First Mini: ben", "🔥 3-day streak · ann"]
    assert not re.search("🌱|streak", daily_words(await post_of(club)))
    with (await ann(ExportData(10**6))).file as file:
        assert json.load(file)["streak_milestones"] == [{"day": "2026-01-03", "days": 3}]


@pytest.mark.parametrize("how", ["rankings off", "hidden", "left", "deleted"])
async def test_a_player_who_is_removed_leaves_no_trace_on_a_post_or_in_its_thread(club, how):
    await set_up(club)
    ann, zed, sunday = named(club, "ann"), named(club, "zed"), FIRST_DAY + timedelta(3)
    await solve_mini(zed)
    club.skip(days=3)
    await solve_mini(zed, misses=1), await solve_mini(ann), await win(zed)
    await post_of(club)
    club.skip(days=1)

    async def all_words():
        batch = await finishers.among(club.app.db, SERVER, sunday, [ann.id, zed.id])
        posts = [await post_of(club, sunday), await post_of(club)]
        return "\n".join([*map(daily_words, posts), batch_screen(batch).content])

    assert (await all_words()).count("zed") == 4
    await {
        "rankings off": lambda: zed.set(rankings=False),
        "hidden": lambda: club.admin(HideOrShow(zed.id)),
        "left": lambda: club.bot(note_member_gone(SERVER, zed.id)),
        "deleted": lambda: zed(DeleteData()),
    }[how]()
    words = await all_words()
    assert "zed" not in words and "caught" not in words and "🏆 Last week: ann" in words


async def test_a_hidden_player_leaves_the_figures_of_a_post_that_is_weeks_old(world):
    await world.admin.slash("setup", channel=world.channel, timezone="UTC")
    await finish_mini(world.alice, misses=1)
    await finish_mini(world.bob)
    await world.skip(days=1)
    await world.tick(11)
    post = world.posts()[0]
    assert "caught 1 of 2" in post.text
    await world.skip(days=12)
    await world.alice.switch("Rankings")
    await world.tick(4)
    assert "caught" not in post.text and "alice" not in post.text


async def test_a_released_post_loses_its_picture_of_the_standings_at_its_next_edit(world):
    await world.admin.slash("setup", channel=world.channel)
    (post,) = world.posts()
    post.stored.attachments.append({**post.stored.attachments[0], "id": "1", "filename": "standings-7.png"})
    world.sql("UPDATE posts SET pictured = 7")
    await finish_mini(world.alice)
    await world.tick(3)
    assert post.attachment.filename == "mini-2026-01-01.png"
    assert world.sql("SELECT pictured FROM posts") == [(0,)]
