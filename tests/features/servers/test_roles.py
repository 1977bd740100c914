"""Which roles the bot gives, and when. Also deleting a server's data, which takes them back."""

import discord
import pytest

from tests.features.posts.watching import roles_of


def with_a_hidden_staff_channel(world):
    """Discord shows the bot only the overwrite for @everyone, not the one that lets this role in."""
    guild = world.channel.guild
    unseen = {guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    guild.create_text_channel("___hidden___", overwrites=unseen)
    return guild.create_role("staff", mentionable=True)


async def crowning_alice(world, **options):
    panel = await world.admin.slash("setup", channel=world.channel, **options)
    await world.admin.click(panel, "Make champions' role")
    await world.alice.win_daily()
    return world.channel.guild.roles["Bastion champion"]


async def test_another_role_is_pinged_but_given_only_after_an_informed_yes(world):
    key = with_a_hidden_staff_channel(world)
    panel = await world.admin.slash("setup", channel=world.channel, role=key)
    (post,) = world.posts()
    assert key.mention in post.text and "Ping me" not in post.buttons
    assert "until an admin allows it" in (await world.alice.forge(post, "ping-me")).text
    await world.admin.click(panel, "Allow role")
    assert "Anyone who taps Ping me" in panel.text and "1 channel here is hidden" in panel.text
    assert key.id not in roles_of(world, world.alice)
    await world.admin.click(panel, "Give this role")
    await world.restart()
    await world.alice.click(post, "Ping me")
    assert key.id in roles_of(world, world.alice)


async def test_a_yes_or_a_stop_is_for_the_role_that_was_shown(world):
    key, harmless = with_a_hidden_staff_channel(world), world.channel.guild.create_role("players")
    old_panel = await world.admin.slash("setup", channel=world.channel, role=harmless)
    question = await world.admin.click(await world.admin.slash("setup"), "Allow role")
    await world.admin.allow_roles()
    await world.admin.slash("setup", role=key)
    assert "changed nothing" in (await world.admin.click(question, "Give this role")).text
    assert "changed nothing" in (await world.admin.click(old_panel, "Stop pinging")).text
    await world.alice.forge(world.posts()[0], "ping-me")
    assert f"Pings: {key.mention}" in old_panel.text and not roles_of(world, world.alice)


async def test_a_champion_gets_another_role_only_after_a_yes(world):
    key = with_a_hidden_staff_channel(world)
    await world.admin.slash("setup", channel=world.channel, champion_role=key)
    await world.alice.win_daily()
    await world.skip(days=4)
    assert key.id not in roles_of(world, world.alice)
    await world.admin.allow_roles()
    assert key.id in roles_of(world, world.alice)


async def test_the_bot_makes_one_role_with_no_permissions_and_gives_it_unasked(world):
    with_a_hidden_staff_channel(world)
    panel, guild = await world.admin.slash("setup", channel=world.channel), world.channel.guild
    for label in ("Make ping role", "Stop pinging", "Make ping role"):
        await world.admin.click(panel, label)
    (made,) = [each for each in world.bot.get_guild(guild.id).roles if each.name == "Daily Bastion"]
    await world.tick()
    await world.alice.click(world.posts()[0], "Ping me")
    assert made.permissions.value == 0 and roles_of(world, world.alice) == [made.id]


@pytest.mark.parametrize("trouble", ["refused", "paused", "late hour"])
async def test_the_champions_role_does_not_wait_for_the_post(world, trouble):
    crown = await crowning_alice(world, hour=20 if trouble == "late hour" else 0)
    await world.tick(2)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    world.sql("UPDATE servers SET paused = ?", trouble == "paused")
    await world.skip(days=4)
    assert crown.id in roles_of(world, world.alice)
    await world.skip(days=7)
    assert crown.id not in roles_of(world, world.alice)


async def test_deleting_a_server_names_what_goes_and_takes_the_champions_role_back(world):
    crown = await crowning_alice(world)
    await world.skip(days=4)
    panel = await world.admin.click(await world.admin.slash("setup"), "Delete server data")
    assert "Results, with any strikes: 1" in panel.text and "titles: 1" in panel.text
    assert panel.rows == [["Cancel", "Delete for good"]]
    await world.admin.click(panel, "Cancel")
    assert crown.id in roles_of(world, world.alice)
    await world.admin.click(await world.admin.click(panel, "Delete server data"), "Delete for good")
    assert "Deleted" in panel.text and crown.id not in roles_of(world, world.alice)
    assert not any(world.sql(f"SELECT * FROM {table}") for table in ("servers", "titles", "role_holders"))
