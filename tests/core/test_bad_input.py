"""Forged ids, damaged games, limits, and errors that nobody expected."""

import asyncio
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bastion.core import limits
from bastion.core.commands.moves import MakeMoves
from bastion.core.refusals import RefusalCode
from bastion.features.accounts.commands.account import ChangeSetting
from bastion.features.reviews.commands import STEPS, ReviewGame
from tests.world import winning_text

_ARGUMENTS = st.sampled_from(
    [
        *[
            "0",
            "1",
            "2",
            "3",
            "4",
            "1.0",
            "1.1",
            "2.0",
            "2.2",
            "3.0",
            "3.1",
            "4.0",
            "-1",
            "9C",
            "8C>10",
            "9C>home",
            "AH>1",
            "bastion",
            "fortress",
            "easy",
        ],
        *[
            "mine",
            "best",
            "today",
            "all",
            "rules",
            "coach",
            "cards",
            "2026-01-01",
            "0001-01-01",
            "9999-12-31",
            "1e3",
            "٣",
            "@everyone",
        ],
        *["", str(2**63 - 1), str(2**63), "9" * 40],
    ]
) | st.text(max_size=6)


async def test_no_forged_id_reads_or_changes_anothers_game_or_goes_unanswered(world):
    await world.alice.slash("play", deal=3)
    await world.alice.slash("move", moves=winning_text(3))
    await world.alice.click(await world.alice.slash("play", deal=1234567), "Hint")
    await world.alice.slash("daily")
    await world.bob.slash("play", deal=1)
    carrier = await world.bob.slash("privacy")
    hers = "SELECT * FROM games WHERE player_id = ?", world.alice.id
    before, loop = world.sql(*hers), asyncio.get_running_loop()

    async def click(custom_id, value):
        reply = await world.bob.forge(carrier, custom_id, [value])
        assert "1234567" not in reply.text + str(reply.controls)
        assert "went wrong" not in reply.text
        assert world.sql(*hers) == before

    actions = [*world.bot.kit.router.actions, "", "idle", "nonsense"]
    for action in actions:  # each well-formed id, aimed at each of her games
        for ids in ["2", "2.1", "2.1:9C", "2.1:9C>8", "1:mine:0:1", "2:bastion:5::0:", "3.0:1"]:
            await click(f"{action}:{ids}", "2")

    @settings(max_examples=250)
    @given(st.sampled_from(actions), st.lists(_ARGUMENTS, max_size=4), _ARGUMENTS)
    def fuzz(action, arguments, value):
        asyncio.run_coroutine_threadsafe(click(":".join([action, *arguments]), value), loop).result()

    await asyncio.to_thread(fuzz)


@pytest.mark.parametrize(
    "damage",
    [
        "position = 'junk'",
        "played = 'deal|ZZ>1'",
        "dealt = x'ff00'",
        "undone = CAST(x'ff' AS TEXT)",
        "hints = 'x'",
    ],
)
async def test_a_damaged_game_stops_nobody(world, damage):
    board = await world.alice.slash("play", deal=1)
    await world.alice.slash("daily")
    await world.bob.slash("play", deal=1)
    await world.bob.slash("move", moves="9c")
    world.sql(f"UPDATE games SET {damage}")
    assert "damaged" in (await world.alice.click(board, "9♣")).text
    assert "Hint" in (await world.alice.slash("daily")).enabled
    assert "deal 2" in (await world.bob.slash("play", deal=2)).text
    assert "No finished games" in (await world.bob.slash("stats", game="bastion")).text
    assert (await world.bob.click(await world.bob.slash("privacy"), "Export")).file.startswith(b"{")


@pytest.mark.parametrize("stored", ["", "[1]", '{"cards": "plaid", "coach": 3, "new": true}'])
async def test_unreadable_settings_fall_back_to_the_defaults(world, stored):
    await world.alice.win_daily()
    world.sql("UPDATE players SET preferences = ?", stored)
    assert any("Coach: off" in each for each in (await world.alice.slash("settings")).options)
    assert "Place 1 of 1" in (await world.alice.slash("board")).text


async def test_new_games_and_hints_are_limited_for_a_minute(world):
    for number in range(limits.NEW_GAMES.a_minute):
        board = await world.alice.slash("play", deal=2 + number % 2)
    assert "limit is 30 new games a minute" in (await world.alice.slash("play", deal=1)).text
    assert "deal 1" in (await world.bob.slash("play", deal=1)).text
    for _ in range(limits.HINTS.a_minute):
        board = await world.alice.slash("hint")
    assert "Play hint" in board.buttons
    assert "limit is 120 hints a minute" in (await world.alice.slash("hint")).text
    await world.tick(2)
    assert "deal 1" in (await world.alice.slash("play", deal=1)).text


async def test_a_game_that_is_full_refuses_moves_but_can_be_undone_and_restarted(world):
    await world.alice.slash("play", deal=1)
    for _ in range(limits.TURNS_A_GAME // 200):
        board = await world.alice.slash("move", moves="9c>7 9c>8 " * 100)
    assert "2,000 moves" in board.text
    assert "can hold 2,000 moves" in (await world.alice.click(board, "9♣")).text
    await world.alice.click(board, "Undo")
    await world.alice.click(board, "Redo")
    await world.alice.click(board, "Restart")
    assert "1 move" in (await world.alice.click(board, "9♣")).text


async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(world, caplog):
    world.expects_errors = True
    board = await world.alice.slash("play", deal=1)
    world.sql("ALTER TABLE games RENAME TO away")
    for reply in (await world.alice.click(board, "9♣"), await world.alice.slash("board")):
        assert reply.private
        assert re.search("reference `(\\w+)`", reply.text)[1] in caplog.text


async def test_rankings_can_be_switched_only_so_often_in_a_minute(club, alice):
    for _ in range(5):
        await alice.set(rankings=False)
        await alice.set(rankings=True)
    await alice.refused(ChangeSetting("rankings", False), RefusalCode.TOO_OFTEN)
    await alice.set(coach=True)
    club.skip(minutes=1)
    assert not (await alice(ChangeSetting("rankings", False))).rankings


async def test_long_lists_and_steps_of_a_review_are_limited_for_a_minute(club, alice):
    review, longest = ReviewGame((await alice.win(3)).id), MakeMoves(None, "?" * 2000)
    await alice.deal(1)
    club.skip(minutes=1)
    for _ in range(limits.TYPED_CHARACTERS.a_minute // 2000):
        await alice.refused(longest, RefusalCode.BAD_MOVE)
    for _ in range(STEPS.a_minute):
        await alice(review)
    for command in (longest, review):
        await alice.refused(command, RefusalCode.TOO_OFTEN)
    club.skip(minutes=1)
    assert (await alice.move("9c")).moves == 1 and (await alice(review)).solved
