"""A server's month as Discord shows it: zones, names, leavers, roles, reminders and failures."""

import re
from datetime import timedelta

import discord
import pytest

from cogs.kit.markup import name_of
from cogs.servers.member_refresh import CHECKS_AN_HOUR
from data import posts
from data.errors import DiskFull
from tests.features.posts.watching import dms, roles_of, sends
from tests.puzzling import skip_warm_up
from tests.world import FIRST_DAY


def member_requests(world):
    return [each for each in world.env.http_requests if re.search(r"/members/\d+$", each.path)]


async def test_a_zone_is_suggested_asked_about_and_followed(world):
    suggested = await world.admin.actor.autocomplete(world.channel, "setup", "timezone", "sao pa")
    assert [each["name"] for each in suggested] == ["America/Sao_Paulo · 21:00"]
    assert (
        "`America/Chicago`" in (await world.admin.slash("setup", channel=world.channel, timezone="CST")).text
    )
    assert not world.posts()
    assert "`America/Sao_Paulo`" in (await world.admin.slash("setup", timezone="sao paulo")).text
    await world.admin.slash("setup", channel=world.channel)
    assert "Wed 31 Dec" in world.posts()[0].text and "Wed 31 Dec" in (await world.alice.slash("daily")).text
    await world.skip(hours=3)
    assert "Thu 1 Jan" in world.posts()[1].text


async def test_the_newest_post_leads_to_today_and_an_old_one_keeps_its_own_day(world):
    await world.skip(hours=14)
    await world.admin.slash("setup", channel=world.channel, hour=14)
    await world.alice.win_daily()
    await world.skip(hours=11)
    (post,) = world.posts()
    assert "alice" in post.text and "Today" not in post.text
    for label in ("Full deal", "Mini"):
        board = await world.bob.click(post, label)
        assert "has ended" in board.text and "Fri 2 Jan" in (await skip_warm_up(world.bob, board)).text
    board = await world.bob.click(post, "Results")
    assert "Thu 1 Jan" in board.text and "🥇 alice" in board.text
    assert "Thu 1 Jan 2026\nNo wins" in (await world.bob.pick(board, "Mini")).text


async def test_a_deleted_or_moved_post_is_sent_anew_and_stopping_forgets_nothing(world):
    guild = world.channel.guild
    role, other = guild.create_role("players", mentionable=True), guild.create_text_channel("other")
    await world.skip(hours=5)
    await world.admin.slash("setup", channel=world.channel, role=role, hour=5)
    world.env.backend.delete_message(world.channel.id, world.posts()[0].id)
    for channel in (world.channel, other, world.channel):
        panel = await world.admin.slash("setup", channel=channel)
        assert len(world.posts(channel)) == len(world.posts()) + len(world.posts(other)) == 1
    assert len({each.json["nonce"] for each in sends(world)}) == 4
    await world.admin.click(panel, "Stop posting")
    await world.skip(days=1)
    assert len(world.posts()) == 1
    await world.admin.click(panel, "Resume")
    assert "05:00 UTC" in panel.text and role.mention in world.posts()[1].text


@pytest.mark.parametrize(
    "name",
    ["@everyone", "<@1> <#2>", "**a** ||b||", "[a](http://b.co)", "discord.gg/a", "/play :x:", "*" * 32],
)
def test_a_name_makes_no_markup_link_or_ping(name):
    shown = name_of(1, name)
    assert not re.search(r"[*|\[\]()<>#]|[@/:.][^\u200b]", re.sub(r"\\.", "", shown))
    assert name.startswith(re.sub(r"\\|\u200b|…", "", shown)) and len(shown) <= 40


def test_a_name_cannot_turn_or_break_its_line():
    assert name_of(1, "a\u202eb\n# c") == "ab\\# c"
    assert name_of(1, "שלום") == "\u2068שלום\u2069"
    assert name_of(1, "\u200b") == name_of(1, None) == "<@1>"


async def test_names_stay_fresh_and_a_leaver_drops_out_until_they_return(world):
    guild, alice_there = world.channel.guild, world.join(world.alice, world.server("other"))
    await world.admin.slash("setup", channel=world.channel)
    await world.bob.win_daily(detours=1)
    await world.alice.win_daily(detours=2)
    world.env.backend.edit_member(guild.id, world.bob.id, {"nick": "b_o_b"})
    assert "🥇 b\\_o\\_b" in (await world.admin.slash("leaderboard")).text
    guild.remove_member(world.alice.user)
    await alice_there.win_daily()
    await world.tick()
    for shown in (world.posts()[0], await world.bob.slash("leaderboard")):
        assert "alice" not in shown.text and re.search(r"🥇\sb", shown.text)
    assert "🥇 alice" in (await world.join(world.alice).slash("leaderboard")).text


async def test_looking_for_leavers_takes_a_bounded_number_of_requests(world):
    for player in range(1, 101):
        world.sql("INSERT INTO players (id) VALUES (?)", player)
        world.sql("INSERT INTO members (server_id, player_id) VALUES (?, ?)", world.channel.guild.id, player)
        result = world.channel.guild.id, str(FIRST_DAY), player
        world.sql("INSERT INTO results VALUES (?1, ?2, 'deal', ?3, 40, 0, 50, 0, ?2, 0)", *result)
    for _ in range(3):
        await world.bob.slash("leaderboard")
        await world.tick()
    assert len(member_requests(world)) == CHECKS_AN_HOUR


async def test_champions_are_named_given_their_role_and_taken_off_again(world):
    crown = world.channel.guild.create_role("champion")
    await world.admin.slash("setup", channel=world.channel, champion_role=crown)
    await world.admin.allow_roles()
    await world.alice.win_daily()
    await world.bob.win_daily(detours=1)
    await world.skip(days=4)
    post = world.posts()[-1]
    assert "🏆 Last week: alice" in post.text and len(post.handle.attachments) == 1
    assert crown.id in roles_of(world, world.alice)
    assert "weekly **1**" in (await world.alice.slash("stats")).text
    await world.alice.forge(await world.alice.slash("privacy"), "delete:1")
    await world.tick()
    assert "alice" not in str(post.stored) and "🏆 Last week: bob" in post.text
    assert "🏆 bob" in (await world.bob.slash("champions")).text
    assert [crown.id in roles_of(world, each) for each in (world.alice, world.bob)] == [False, True]
    await world.admin.click(await world.admin.slash("setup"), "No champions' role")
    assert crown.id not in roles_of(world, world.bob)


async def test_a_role_that_cannot_be_given_is_refused_with_the_reason(world):
    guild, backend = world.channel.guild, world.env.backend
    pinged, key = guild.create_role("pinged"), guild.create_role("key")
    guild.create_text_channel("staff", overwrites={key: discord.PermissionOverwrite(view_channel=True)})
    await world.admin.slash("setup", channel=world.channel, role=pinged)

    async def reason(role):
        return (await world.admin.slash("setup", champion_role=role)).text

    assert "grants permissions" in await reason(guild.roles["admins"])
    assert "grants permissions" in await reason(key)
    assert "Discord manages it" in await reason(guild.default_role)
    assert "the one that I ping" in await reason(pinged)
    assert "moved above it" in await reason(guild.create_role("high", position=99))
    mine = world.bot.get_guild(guild.id).me.top_role
    backend.edit_role(
        guild.id,
        mine.id,
        {"permissions": mine.permissions.value & ~discord.Permissions(manage_roles=True).value},
    )
    await world.env.settle()
    assert "Manage Roles" in await reason(guild.create_role("plain"))
    assert "no Ping me button" in (await world.admin.slash("setup")).text


async def test_members_take_and_drop_the_ping_role_while_it_is_harmless_and_exists(world):
    guild, backend = world.channel.guild, world.env.backend
    role = guild.create_role("players", mentionable=True)
    await world.admin.slash("setup", channel=world.channel, role=role)
    await world.admin.allow_roles()
    await world.tick()
    (post,) = world.posts()
    for has_it in (True, False):
        assert (await world.alice.click(post, "Ping me")).private
        assert (role.id in roles_of(world, world.alice)) is has_it
    backend.edit_role(guild.id, role.id, {"permissions": discord.Permissions(ban_members=True).value})
    await world.env.settle()
    assert "grants permissions" in (await world.alice.click(post, "Ping me")).text
    assert role.id not in roles_of(world, world.alice)
    backend.delete_role(guild.id, role.id)
    await world.tick()
    assert role.mention not in post.text and "Ping me" not in post.buttons
    assert "was deleted" in (await world.admin.slash("setup")).text


async def test_a_reminder_comes_once_and_only_when_the_streak_is_at_risk(world):
    for person in (world.alice, world.bob):
        await person.win_daily()
    assert "**Off.**" in (await world.bob.slash("reminder")).text
    assert "20:00" in (await world.alice.slash("reminder", hour=20, timezone="berlin")).text
    await world.skip(hours=19)
    await world.skip(hours=23, minutes=50)
    assert not dms(world, world.alice)
    await world.restart(down_for=timedelta(hours=1))
    await world.restart()
    await world.alice.slash("reminder", hour=22)
    await world.skip(hours=3)
    (reminder,) = dms(world, world.alice)
    assert "1-day streak" in reminder.text and not dms(world, world.bob)
    assert "Fri 2 Jan" in (await world.in_dm(world.alice).click(reminder, "Mini")).text
    assert "**Off.**" in (await world.in_dm(world.alice).click(reminder, "Stop")).text


async def test_reminders_end_when_dms_are_closed_or_a_week_goes_unanswered(world):
    for person in (world.alice, world.bob):
        await person.win_daily()
        await person.slash("reminder", hour=0)
    world.env.inject_error(
        "POST", f"/channels/{world.bob.user.dm_channel.id}/messages", status=403, code=50007
    )
    await world.skip(days=1)
    assert "DMs were closed" in (await world.bob.slash("reminder")).text
    for days, state in ((6, "**On.**"), (1, "**Off.**")):
        await world.skip(days=days)
        assert state in (await world.alice.slash("reminder")).text
    assert len(dms(world, world.alice)) == 1


async def test_an_admin_checks_strikes_and_replays_a_result(world):
    await world.alice.win_daily()
    panel = await world.admin.slash("result", member=world.alice.actor)
    assert "Tries: 1 · undos: 0 · time: 0:00:00\nMoves pasted as one list: yes" in panel.text
    assert panel.private and panel.enabled == ["Strike"]
    await world.admin.click(panel, "Strike")
    assert "struck your result" in (await world.alice.slash("leaderboard")).text
    await world.skip(hours=36)
    await world.admin.click(panel, "Put back")
    assert (await world.admin.click(panel, "Replay")).file.startswith(b"GIF8")
    await world.admin.pick(
        await world.admin.click(await world.admin.slash("setup"), "More"), world.alice.actor
    )
    assert "hidden you" in (await world.alice.slash("leaderboard", period="yesterday")).text


async def test_the_post_speaks_the_servers_language_unless_another_is_chosen(world):
    world.env.backend.edit_guild(world.channel.guild.id, {"preferred_locale": "de"})
    await world.env.settle()
    await world.admin.slash("setup", channel=world.channel)
    assert "Do" in world.posts()[0].text and "Thu" not in world.posts()[0].text
    await world.admin.slash("setup", language="ru")
    await world.tick()
    assert "янв" in world.posts()[0].text


async def test_a_full_disk_is_named_and_a_released_failure_still_shows(world, monkeypatch):
    async def fail(*_):
        raise DiskFull("database or disk is full")

    world.expects_errors = True
    await world.admin.slash("setup", channel=world.channel)
    world.sql("UPDATE servers SET failure = 'I was too busy.', failed_at = 1")
    assert "I was too busy." in (await world.admin.slash("setup")).text
    monkeypatch.setattr(posts, "begin", fail)
    await world.skip(days=1)
    assert "My disk was full." in (await world.admin.slash("setup")).text
