"""The post in the channel, and the admin's side of it."""

from datetime import timedelta

import discord
import pytest

import bastion
from bastion.features.posts.ledger import REFUSALS_BEFORE_PAUSE
from tests.features.posts.watching import sends
from tests.world import START, open_world

MESSAGES = "/channels/*/messages"


def as_if_killed_while_posting(world):
    world.sql("UPDATE posts SET message_id = NULL")
    world.sql("UPDATE jobs SET due_at = 0 WHERE kind = 'posting'")


async def test_the_daily_is_posted_now_and_on_the_next_day(world):
    panel = await world.admin.slash("setup", channel=world.channel)
    assert panel.private
    (post,) = world.posts()
    assert "Thu 1 Jan" in post.text
    assert f"Medium · best known: {world.daily()[2]} moves" in post.text
    assert post.file.startswith(b"\x89PNG")
    assert post.enabled == ["Mini", "Full deal", "Results"]
    board = await world.alice.click(post, "Full deal")
    assert board.private
    assert board.rows == (await world.alice.slash("daily")).rows
    await world.env.advance_time(86_401)
    assert ["Fri 2 Jan" in post.text for post in world.posts()] == [False, True]
    assert "unranked" in (await world.bob.click(post, "Full deal")).text


async def test_a_first_start_posts_the_best_known_line_and_then_par(tmp_path):
    async with open_world(tmp_path / "new.sqlite3") as world:
        await world.admin.slash("setup", channel=world.channel)
        assert "best known" in world.posts()[0].text
        await world.app.background.join()
        assert len(world.sql("SELECT * FROM dailies")) == 2
        deal, line, moves = world.daily()
        await world.app.book.offer("bastion", deal, proven(line))
        await world.tick()
        assert f"par {moves}" in world.posts()[0].text


def proven(line):
    return bastion.Solution(bastion.Verdict.WINNABLE, tuple(map(bastion.Move.parse, line.split())), True, 0)


async def test_running_setup_again_or_restarting_posts_nothing_more(world):
    panel = await world.admin.slash("setup", channel=world.channel)
    await world.admin.click(panel, "Stop posting")
    await world.admin.slash("setup", channel=world.channel)
    await world.restart()
    await world.skip(hours=3)
    assert len(world.posts()) == 1


async def test_choosing_another_channel_moves_the_post(world):
    await world.admin.slash("setup", channel=world.channel)
    news = world.channel.guild.create_news_channel("news")
    await world.admin.slash("setup", channel=news)
    assert (len(world.posts()), len(world.posts(news))) == (0, 1)


async def test_a_thread_can_take_the_post(world):
    await world.env.settle()
    message = await world.alice.actor.send(world.channel, "let's play here")
    with world.env.time_context():
        await message.create_thread(name="daily")
    await world.env.settle()
    (thread,) = world.channel.threads
    await world.admin.slash("setup", channel=thread)
    await world.skip(days=1)
    assert len([post for post in world.posts(thread) if "Full deal" in post.text]) == 2


async def test_results_reach_the_post_in_one_batched_edit(world):
    await world.admin.slash("setup", channel=world.channel)
    people = [world.alice, world.bob, world.join("carol"), world.join("dave")]
    for detours, person in enumerate(people):
        await person.win_daily(detours=detours)
    await world.admin.slash("daily")
    await world.tick(3)
    (post,) = world.posts()
    assert [person.user.name in post.text for person in people] == [True, False, False, False]
    assert len([each for each in world.env.http_requests if each.path.endswith(f"/messages/{post.id}")]) == 1
    assert post.file
    assert post.enabled == ["Mini", "Full deal", "Results"]


async def test_the_ending_crowns_the_winner_and_pings_nobody(world):
    await world.admin.slash("setup", channel=world.channel)
    world.sql("UPDATE deals SET is_par = 1")
    for _ in range(2):
        await world.alice.win_daily()
        await world.bob.win_daily(detours=1)
        await world.skip(days=1)
    await world.tick(11)
    post = world.posts()[-2]
    assert "👑\u00a0alice" in post.text and "2 days" in post.text
    worded = [each.json for each in world.env.http_requests if "👑" in str(each.json)]
    assert worded
    assert all(body.get("data", body)["allowed_mentions"] == {"parse": []} for body in worded)


async def test_a_named_role_is_the_only_ping(world):
    role = world.channel.guild.create_role("players", mentionable=True)
    panel = await world.admin.slash("setup", channel=world.channel, role=role)
    assert role.mention in world.posts()[0].text
    assert sends(world)[0].json["allowed_mentions"] == {"parse": [], "roles": [role.id]}
    await world.admin.click(panel, "Stop pinging")
    await world.skip(days=1)
    assert sends(world)[1].json["allowed_mentions"] == {"parse": []}


async def test_an_hour_delays_the_post_and_is_confirmed_in_local_time(world):
    panel = await world.admin.slash("setup", channel=world.channel, hour=9)
    assert f"<t:{int(START.timestamp()) + 9 * 3600}:t> your time" in panel.text
    await world.skip(hours=8, minutes=58)
    assert not world.posts()
    await world.skip(minutes=2)
    assert len(world.posts()) == 1


async def test_after_downtime_only_todays_is_posted(world):
    await world.admin.slash("setup", channel=world.channel)
    await world.restart(down_for=timedelta(days=3, hours=5))
    assert ["Sun 4 Jan" in post.text for post in world.posts()] == [False, True]


async def test_setup_names_each_missing_permission_and_saves_nothing(world):
    guild = world.channel.guild
    denied = discord.PermissionOverwrite(attach_files=False, read_message_history=False)
    channel = guild.create_text_channel("strict", overwrites={guild.default_role: denied})
    reply = await world.admin.slash("setup", channel=channel)
    assert "missing: Attach Files, Read Message History." in reply.text
    assert not world.sql("SELECT * FROM servers")
    assert "Choose a channel" in (await world.admin.slash("setup", hour=3)).text


@pytest.mark.parametrize(
    "action",
    [
        *("stop-posts", "stop-pings", "stop-crowning", "resume-posts", "hide", "strike:1:2026-01-01:deal:1"),
        *("make-role:ping", "give-role:ping:1:1", "delete-server:1"),
    ],
)
async def test_only_admins_can_change_the_setup(world, action):
    await world.admin.slash("setup", channel=world.channel)
    assert "setup" not in world.alice.actor.available_commands(world.channel)
    reply = await world.alice.forge(world.posts()[0], action, [str(world.bob.id)])
    assert "Manage Server" in reply.text
    assert world.sql("SELECT count(*) FROM servers") == [(1,)]


@pytest.mark.parametrize("status", [403, 404, 429, 500, 503])
async def test_one_servers_failure_delays_no_other_and_is_retried(world, status):
    other = world.server("other")
    await world.admin.slash("setup", channel=world.channel)
    await world.join("boss", other, admin=True).slash("setup", channel=other)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=status)
    await world.skip(days=1)
    assert (len(world.posts()), len(world.posts(other))) == (1, 2)
    panel = await world.admin.slash("setup")
    assert "overdue" in panel.text
    assert "Last failure: <t:" in panel.text
    await world.tick(2)
    assert (len(world.posts()), len(world.posts(other))) == (2, 2)


async def test_a_channel_that_keeps_refusing_is_paused_until_the_admin_resumes(world):
    world.env.inject_error("POST", MESSAGES, status=403, code=50013, times=REFUSALS_BEFORE_PAUSE)
    await world.admin.slash("setup", channel=world.channel)
    await world.tick(2**REFUSALS_BEFORE_PAUSE)  # each wait is twice the last
    assert len(sends(world)) == REFUSALS_BEFORE_PAUSE
    panel = await world.admin.slash("setup")
    assert "paused" in panel.text
    assert "50013" in panel.text
    await world.admin.slash("setup", hour=0)
    assert "paused" in (await world.admin.forge(panel, "stop-pings")).text
    assert "paused" not in (await world.admin.click(panel, "Resume")).text
    assert len(world.posts()) == 1


async def test_a_deleted_channel_is_explained_to_the_admin(world):
    doomed = world.channel.guild.create_text_channel("doomed")
    await world.admin.slash("setup", channel=doomed)
    world.env.backend.delete_channel(doomed.id)
    await world.skip(days=1)
    assert "deleted" in (await world.admin.slash("setup")).text


async def test_a_post_that_arrived_unheard_is_found_behind_a_busy_channel(world):
    await world.admin.slash("setup", channel=world.channel)
    (post,) = world.posts()
    await world.alice.click(await world.alice.win_daily(), "Share")
    for number in range(120):
        await world.bob.actor.send(world.channel, f"chat {number}")
    as_if_killed_while_posting(world)
    await world.restart(down_for=timedelta(hours=6))
    assert world.sql("SELECT message_id FROM posts") == [(post.id,)]
    assert len(sends(world)) == 1


async def test_nothing_is_sent_while_the_history_cannot_be_checked(world):
    await world.admin.slash("setup", channel=world.channel)
    as_if_killed_while_posting(world)
    world.env.inject_error("GET", MESSAGES, status=503, times=None)
    await world.restart()
    await world.tick(4)
    assert len(sends(world)) == 1


async def test_the_schedule_survives_a_database_error(world):
    world.expects_errors = True
    await world.admin.slash("setup", channel=world.channel)
    world.sql("ALTER TABLE jobs RENAME TO away")
    await world.skip(days=1)
    await world.env.advance_time(900)
    assert not world.bot.kit.jobs.is_reading_jobs
    world.sql("ALTER TABLE away RENAME TO jobs")
    await world.tick()
    assert world.bot.kit.jobs.is_reading_jobs
    assert len(world.posts()) == 2


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_that_removed_the_bot_is_kept_for_30_days_and_then_cleared(world, while_down):
    await world.admin.slash("setup", channel=world.channel)
    await world.alice.win_daily()
    if while_down:
        del world.env.backend.guilds[world.channel.guild.id]
        await world.restart(down_for=timedelta(days=1))
    else:
        await world.bot.get_guild(world.channel.guild.id).leave()
        await world.env.settle()
    tables = ("servers", "posts", "members", "results", "totals", "uncounted")
    assert all(world.sql(f"SELECT * FROM {table}") for table in tables)
    world.sql("UPDATE dormant_servers SET days_run = days_run - 30")  # as if it had run on each of them
    await world.skip(days=31)
    assert not any(world.sql(f"SELECT * FROM {table}") for table in tables)
    assert len(sends(world)) == 1
    assert world.sql("SELECT count(*) FROM daily_wins") == [(1,)]


async def test_setup_does_not_wait_behind_other_servers_posts(world, monkeypatch):
    monkeypatch.setattr("cogs.kit.job_runner.MOST_AT_ONCE", 0)  # no room, as all through the midnight rush
    await world.admin.slash("setup", channel=world.channel)
    assert len(world.posts()) == 1
