"""The thread under the post."""

import discord

from tests.months import finish_mini
from tests.world import Person


def in_thread(world):
    (thread,) = world.channel.threads
    return [post for post in world.posts(thread) if post.text]


async def test_finishers_and_shares_reach_the_thread_and_leave_it_when_they_are_removed(world):
    await finish_mini(world.alice)
    await world.admin.slash("setup", channel=world.channel, thread=True, timezone="UTC")
    await world.tick(2)
    await world.restart()
    carol = world.join("carol")
    await finish_mini(carol)
    solved = await finish_mini(world.bob, misses=1)
    await world.tick(2)
    copy = await world.bob.click(solved, "Share")
    await world.tick()
    early, batch, share = in_thread(world)
    assert "🟩 alice" in early.text and "🟩 carol\n🟨" in batch.text and batch.text.endswith(" bob")
    assert copy.private and share.text.startswith("**bob**\nBastion Mini") and share.enabled == ["Play"]
    (post,) = [each for each in world.posts() if each.handle.embeds]  # SimCord notes each new thread
    assert "alice, carol" in post.text

    await world.admin.pick(await world.admin.slash("setup"), world.alice.actor)
    await world.bob.switch("Rankings")
    await world.tick(2)
    assert [each.text.split()[-1] for each in in_thread(world)] == ["removed.", "carol", "removed."]
    assert "bob" not in post.text and "alice" not in post.text


async def test_a_missing_permission_is_named_and_costs_no_post(world):
    guild = world.channel.guild
    denied = discord.PermissionOverwrite(create_public_threads=False)
    channel = guild.create_text_channel("strict", overwrites={guild.default_role: denied})
    panel = await world.admin.slash("setup", channel=channel, thread=True)
    assert "missing: Create Public Threads." in panel.text
    assert len(world.posts(channel)) == 1 and not channel.threads


async def test_a_thread_that_failed_to_open_is_named_in_setup_and_tried_again(world):
    world.env.inject_error("POST", "/channels/*/messages/*/threads", status=503)
    panel = await world.admin.slash("setup", channel=world.channel, thread=True)
    assert "503" in panel.text and not world.channel.threads
    await finish_mini(world.alice)
    await world.tick(4)
    assert [each.text.split()[-1] for each in in_thread(world)] == ["alice"]


async def test_a_deleted_thread_is_asked_once_and_share_stays_in_the_channel(world):
    await world.admin.slash("setup", channel=world.channel, thread=True)
    (thread,) = world.channel.threads
    world.env.backend.delete_channel(thread.id)
    for person in world.alice, world.bob:
        solved = await finish_mini(person)
        await world.tick(2)
    assert sum(each.path == f"/channels/{thread.id}/messages" for each in world.env.http_requests) == 1
    assert not (await world.bob.click(solved, "Share")).private


async def set_up_threads(world, **options):
    await world.admin.slash("setup", channel=world.channel, thread=True, timezone="UTC", **options)


async def test_someone_who_has_left_and_finishes_elsewhere_is_not_announced(world):
    elsewhere = world.join(world.alice, world.server("other"))
    await set_up_threads(world)
    await world.alice.slash("play")
    world.channel.guild.remove_member(world.alice.user)
    await finish_mini(elsewhere)
    await world.tick(4)
    assert in_thread(world) == []


async def test_a_finisher_arrives_once_as_soon_as_they_can_be_shown(world):
    await set_up_threads(world)
    await finish_mini(world.in_dm(world.alice))
    await world.bob.switch("Rankings")
    await finish_mini(world.bob)
    await world.tick(3)
    await world.alice.slash("mini")
    await world.bob.switch("Rankings")
    await world.tick(3)
    await world.bob.switch("Rankings", "Rankings")
    await world.tick(3)
    (batch,) = in_thread(world)
    assert "🟩 alice, bob" in batch.text


async def test_a_share_made_inside_the_thread_goes_with_rankings_off(world):
    await set_up_threads(world)
    alice = Person(world, world.alice.user, world.channel.threads[0], world.alice.actor)
    await alice.click(await finish_mini(alice), "Share")
    await world.tick(3)
    shown = [post for post in in_thread(world) if not post.private]
    assert len(shown) == 2 and all("alice" in post.text for post in shown)
    await world.alice.switch("Rankings")
    await world.tick(3)
    assert {post.text for post in shown} == {"This result has been removed."}


async def test_before_the_days_post_a_share_stays_out_of_yesterdays_thread(world):
    await set_up_threads(world, hour=9)
    await world.skip(hours=10)
    await world.skip(hours=22)
    await world.alice.click(await finish_mini(world.alice), "Share")
    await world.tick(2)
    assert in_thread(world) == [] and "Bastion Mini · Fri 2 Jan" in world.posts()[-1].text
