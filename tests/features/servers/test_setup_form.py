"""Setting up on one screen, the admin's chart, and what deleting a server's data does to its posts."""

from bastion.features.rankings.commands.moderation import CheckResults
from bastion.features.rankings.refusals import RankingRefusal
from bastion.features.servers.commands.activity import SeeActivity
from bastion.features.servers.commands.membership import note_server_missing
from bastion.features.servers.commands.setup import HideOrShow
from tests.club import SERVER
from tests.features.servers.forms import SETTINGS, choose
from tests.months import finish_mini, open_mini, solve_mini
from tests.puzzling import slash_mini


async def test_a_first_setup_asks_for_everything_on_one_screen_and_saves_it_at_the_end(world):
    admin, guild = world.admin, world.channel.guild
    games, role = guild.create_text_channel("games"), guild.create_role("players", mentionable=True)
    form = await admin.slash("setup")
    assert "Save" not in form.enabled and form.controls[2]["placeholder"] == "Post at 09:00"
    await choose(admin, form, "channel", games)
    await choose(admin, form, "zone", "Asia/Tokyo")
    await choose(admin, form, "hour", "8")
    await choose(admin, form, "ping", role)
    assert not world.sql(SETTINGS)
    await world.restart()
    await admin.click(form, "Save")
    assert world.sql(SETTINGS) == [(games.id, "Asia/Tokyo", 8, role.id, True, None)]
    assert [thread.id for thread in games.threads] == [world.posts(games)[0].id]

    await admin.click(form, "Stop posting")
    await admin.click(form, "Change")
    await choose(admin, form, "ping")
    await admin.click(form, "Thread: on")
    await admin.click(form, "Save")
    assert (
        world.sql(SETTINGS) == [(games.id, "Asia/Tokyo", 8, None, False, None)] and "Resume" in form.enabled
    )
    for forged in ("draft:save:1:24:0:0:UTC", "draft:save:1:1:0:0:Nowhere"):
        await admin.forge(form, forged)
    assert "Manage Server" in (await world.alice.forge(world.posts(games)[0], "draft:save:1:1:0:0:UTC")).text
    assert world.sql("SELECT channel_id, hour FROM servers") == [(games.id, 8)]


async def test_a_channel_alone_posts_at_once_in_the_admins_language_and_asks_for_the_zone(world):
    world.sql('INSERT INTO players (id, preferences) VALUES (?, \'{"language": "de"}\')', world.admin.id)
    assert "Deutsch" in (await world.admin.slash("setup")).text
    await world.admin.slash("setup", channel=world.channel)
    (question,) = world.admin.last_result.followups
    assert len(world.posts()) == 1
    await world.admin.actor.select(question, ["Europe/Berlin"], custom_id="setup-zone:9")
    assert world.sql("SELECT zone, hour, language FROM servers") == [("Europe/Berlin", 9, "de")]


async def test_a_first_setup_with_no_hour_proposes_the_morning(world):
    await world.admin.slash("setup", channel=world.channel, timezone="Tokyo")
    (question,) = world.admin.last_result.followups
    await world.admin.actor.click(question, label="09:00")
    assert world.sql("SELECT zone, hour FROM servers") == [("Asia/Tokyo", 9)]
    await world.admin.slash("setup", channel=world.channel)
    assert not world.admin.last_result.followups


async def test_together_is_switched_in_setup_and_the_post_links_to_an_open_board(world):
    panel = await world.admin.slash("setup", channel=world.channel)
    await world.alice.slash("together", deal=2)
    await world.tick(2)
    post, board = world.posts()
    assert f"/{world.channel.id}/{board.id}" in post.text
    await world.admin.click(await world.admin.click(panel, "Players"), "Together: on")
    await world.tick(2)
    assert "Together: off" in panel.buttons and "discord.com" not in post.text


async def test_deleting_a_servers_data_blanks_the_posts_that_name_players(world):
    await world.admin.slash("setup", channel=world.channel)
    await finish_mini(world.alice)
    await world.skip(days=4)
    assert all("alice" in post.text for post in world.posts())
    panel = await world.admin.click(await world.admin.slash("setup"), "Players")
    assert "1 player · new: 1" in panel.text and panel.file.startswith(b"\x89PNG")
    await world.admin.click(panel, "Daily post")
    await world.admin.click(await world.admin.click(panel, "Delete server data"), "Delete for good")
    await world.tick()
    assert [(post.text, post.handle.attachments, post.controls) for post in world.posts()] == [
        ("An admin has deleted this server's results.", [], [])
    ] * 2
    assert not world.sql("SELECT * FROM messages")


async def test_the_chart_counts_players_newcomers_and_those_who_came_back(club, alice, bob):
    await solve_mini(alice)
    club.skip(days=40)
    once, hidden = club.guest(), club.guest()
    for guest in alice, bob, hidden:
        await solve_mini(guest)
    await solve_mini(club.guest(SERVER + 1))
    await club.admin(HideOrShow(hidden.id))
    club.skip(days=1)
    await solve_mini(bob)
    await open_mini(once)
    days, *in_all = await club.admin(SeeActivity())
    assert [each[1:3] for each in days] == [(0, 0)] * 28 + [(2, 1), (2, 1)] and in_all == [3, 2, 1]


async def test_a_dormant_server_shows_no_result(club, alice):
    await solve_mini(alice)
    await club.bot(note_server_missing(SERVER))
    await club.admin.refused(CheckResults(alice.id), RankingRefusal.SERVER_DORMANT)


async def test_reopening_an_old_mini_somewhere_else_leaves_the_chart_as_it_was(world):
    async def counts():
        return (await world.admin.click(await world.admin.slash("setup"), "Players")).attachment.description

    await world.admin.slash("setup", channel=world.channel, timezone="UTC")
    await slash_mini(world.alice)
    await finish_mini(world.in_dm(world.bob))
    await world.skip(days=1)
    await finish_mini(world.bob)
    assert (await counts()).endswith("0, 1, 1")
    await world.in_dm(world.alice).slash("mini", day="yesterday")
    await world.bob.slash("mini", day="yesterday")
    assert (await counts()).endswith("0, 1, 1")
