"""What a channel sees follows the player's settings and their data."""

from dataclasses import replace

import pytest

from tests.world import winning_text


def names(shown, person):
    return person.mention in shown.text or person.user.name in shown.text


async def delete_data(person):
    await person.click(await person.click(await person.slash("privacy"), "Delete"), "Delete everything")


async def shared_win(person):
    await person.slash("play", deal=3)
    return await person.click(await person.slash("move", moves=winning_text(3)), "Share")


async def test_with_public_boards_turned_off_the_next_tap_continues_in_private(world):
    await world.alice.switch("Public boards")
    public = await world.alice.slash("play", deal=1)
    await world.alice.switch("Public boards")
    private = await world.alice.click(public, "9♣")
    assert private.private and "1 move" in private.text and "'s game" not in private.text
    assert "0 moves" in public.text


async def test_a_private_board_is_never_captioned_as_public(world):
    board = await world.alice.slash("play", deal=1)
    await world.alice.switch("Public boards")
    assert "'s game" not in (await world.alice.click(board, "9♣")).text
    public = await world.alice.slash("board")
    assert "'s game" in public.text and not public.private


@pytest.mark.parametrize("how", ["deleted", "hidden"])
async def test_a_name_comes_off_a_challenge_with_no_click_and_the_replay_stays(world, how):
    shared = await shared_win(world.alice)
    assert names(shared, world.alice)
    if how == "deleted":
        await delete_data(world.alice)
    else:
        await world.admin.pick(
            await world.admin.click(await world.admin.slash("setup"), "More"), world.alice.actor
        )
    assert not names(shared, world.alice) and shared.file.startswith(b"GIF8")


async def test_refresh_edits_only_the_words_and_the_picture_has_its_alt_text(world):
    shared = await shared_win(world.alice)
    before = len(world.env.http_requests)
    await world.bob.click(shared, "Refresh")
    acknowledgement, edit, *_ = world.env.http_requests[before:]
    assert acknowledgement.json["type"] == 6 and not {"attachments", "embeds"} & set(edit.json)
    for shown in (shared, await world.alice.slash("board"), await world.alice.slash("help")):
        assert shown.stored.embeds[0]["image"]["description"] == (shown.attachment.description or "none")


async def test_a_name_comes_off_a_post_that_is_weeks_old_and_the_role_keeps_its_highlight(world):
    role = world.channel.guild.create_role("players", mentionable=True)
    await world.admin.slash("setup", channel=world.channel, role=role)
    await world.alice.win_daily()
    await world.tick()
    await world.skip(days=20)
    await world.tick()
    old = world.posts()[0]
    assert names(old, world.alice)
    await delete_data(world.alice)
    await world.tick()
    assert not names(old, world.alice)
    edit = [each for each in world.env.http_requests if each.path.endswith(f"/messages/{old.id}")][-1]
    assert edit.json["allowed_mentions"]["roles"] == [role.id]


@pytest.mark.parametrize("is_locked", [False, True])
async def test_an_archived_thread_is_reopened_for_the_edit_or_the_log_says_why_not(world, caplog, is_locked):
    message = await world.bob.actor.send(world.channel, "let's play here")
    with world.env.time_context():
        await message.create_thread(name="games")
    await world.env.settle()
    (thread,) = world.channel.threads
    world.alice.channel = thread
    shared = await shared_win(world.alice)
    await world.restart()  # which loses the token that could edit it
    world.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)
    if is_locked:
        world.env.inject_error("PATCH", f"/channels/{thread.id}", status=403, code=50013)
    await delete_data(world.alice)
    assert names(shared, world.alice) == ("403 Forbidden" in caplog.text) == is_locked


async def test_a_reply_that_discord_made_private_is_not_called_shared(world, monkeypatch):
    won = await world.alice.win_daily()
    send = world.bot.kit.replies.send
    monkeypatch.setattr(
        world.bot.kit.replies,
        "send",
        lambda interaction, screen: send(interaction, replace(screen, private=True)),
    )
    await world.alice.click(won, "Share")
    (copy,) = world.alice.last_result.followups
    assert copy.embeds[0].description.startswith("Only you can see")


async def test_a_game_that_is_given_up_offers_its_review_beside_the_new_one(world):
    await world.alice.click(await world.alice.slash("play", deal=1), "9♣")
    board = await world.alice.click(await world.alice.slash("play", deal=2), "Start new game")
    assert "Review · Bastion · deal 1" in (await world.alice.click(board, "Review")).text
    assert "deal 2" in board.text
