"""Discord, the network or the player makes trouble for a tap."""

import asyncio

import pytest

from tests.process.stage import ANSWER, LATER_ANSWER
from tests.support.loopback import Refuse, Reset, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


def name(fault):
    return f"{getattr(fault, 'status', 'reset')}{'-taken' * fault.taken}"


def passing_faults(route):
    return [
        Refuse(route=route, status=429),
        Refuse(route=route, status=503),
        Refuse(route=route, status=502, taken=True),
        Reset(route=route),
        Reset(route=route, taken=True),
    ]


@pytest.mark.parametrize("fault", passing_faults(ANSWER), ids=name)
async def test_a_tap_is_shown_and_played_once_despite_a_passing_fault(table, deals, fault):
    (player,) = await table.seat(deals[:1])
    table.discord.inject(fault)
    board = await player.tap()
    await fault.struck()
    (picture,) = board.files.values()
    assert picture.startswith(b"\x89PNG")
    assert player.turns_seen == player.turns_stored(table.database) == 1


@pytest.mark.parametrize("fault", [*passing_faults(ANSWER)[2:], *passing_faults(LATER_ANSWER)], ids=name)
async def test_a_deferred_answer_arrives_despite_a_passing_fault(table, deals, fault):
    (player,) = await table.seat(deals[:1])
    table.discord.inject(fault)
    hinted = await table.discord.click(player.user, player.board, "Hint")
    await fault.struck()
    assert "Play hint" in hinted.buttons


@pytest.mark.parametrize(
    "fault", [Refuse(route=ANSWER, status=404, code=10062), Reset(route=ANSWER, times=2)], ids=name
)
async def test_a_tap_whose_answer_is_lost_is_drawn_by_the_next_click(table, deals, fault):
    (player,) = await table.seat(deals[:1])
    table.discord.inject(fault)
    lost = await player.send_tap()
    await fault.struck()
    assert "This board had changed" in (await player.tap()).text
    assert not lost.replies
    assert player.turns_seen == player.turns_stored(table.database) == 1


async def test_simultaneous_clicks_play_once(table, deals):
    players = await table.seat(deals)
    for turn in range(1, 6):
        clicks = [await player.send_tap() for player in players for _ in range(3)]
        replies = await asyncio.gather(*(click.reply() for click in clicks))
        assert sum("This board had changed" not in reply.text for reply in replies) == len(players)
        for player, reply in zip(players, replies[::3], strict=True):
            player.board = reply
            assert player.turns_seen == player.turns_stored(table.database) == turn


async def test_a_dropped_gateway_resumes_and_plays_the_tap_made_meanwhile_once(table, deals):
    (player,), gateway = await table.seat(deals[:1]), table.discord.gateway
    gateway.drop()
    await player.send_tap()
    await until(lambda: gateway.resumes and player.turns_stored(table.database))
    await player.tap()
    await player.tap()
    assert player.turns_seen == player.turns_stored(table.database) == 2


async def test_old_boards_work_after_a_session_that_cannot_be_resumed(table, deals):
    (player,), gateway = await table.seat(deals[:1]), table.discord.gateway
    before = gateway.identifies[0]
    gateway.drop(can_resume=False)
    await until(lambda: gateway.identifies[0] > before)
    await player.tap()
    assert player.turns_seen == player.turns_stored(table.database) == 1
