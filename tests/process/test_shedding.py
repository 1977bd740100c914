"""More than the bot will take on. Here it works on only two interactions at once."""

import asyncio

import pytest
import pytest_asyncio

from tests.process.stage import ANSWER, IMPATIENT_BOT, frozen_workers
from tests.support.crowds import Tally
from tests.support.databases import connect, forget_lines
from tests.support.loopback import Hang, Refuse, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(scope="module")
def command():
    return IMPATIENT_BOT


@pytest_asyncio.fixture(loop_scope="module")
async def players(table, deals):
    return [(await table.seat(deals[:1]))[0] for _ in range(8)]


async def test_taps_that_queue_too_long_are_dropped_unplayed_and_the_bot_recovers(table, players):
    rush = Tally()
    with connect(table.database) as intruder:
        intruder.execute("BEGIN IMMEDIATE")  # the first two taps then keep their places for a second
        await asyncio.gather(*map(rush.tap, players))
    assert rush.missed and rush.refused
    assert "Overloaded" in table.bot.log
    for player in players:
        assert "This board had changed" not in (await player.tap()).text
        assert player.turns_stored(table.database) == 1


async def test_whatever_a_tap_waits_for_it_is_acknowledged_by_one_deadline(table, players):
    with connect(table.database) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        tap = await players[0].send_tap()
        await tap.acknowledged()
        assert not tap.replies
    assert "Undo" in (await tap.reply()).buttons or "database is busy" in tap.replies[0].text


async def test_answers_that_discord_holds_up_delay_nobody_and_are_given_up(table, players):
    bystander, *others = players[:5]
    faults = [Hang(route=ANSWER, times=2), Refuse(route=ANSWER, status=429, retry_after=3600, times=2)]
    table.discord.faults += faults
    for player in others:
        await player.send_tap()
        await until(lambda player=player: player.turns_stored(table.database))
    await asyncio.gather(*(fault.struck() for fault in faults))
    await bystander.tap()
    await until(lambda: table.bot.log.count("did not arrive") == len(others))
    for player in others:
        assert "This board had changed" in (await player.tap()).text


async def test_deferred_work_takes_no_place_from_a_tap(table, players):
    forget_lines(table.database)
    first, bystander, *askers = players
    await table.discord.click(first.user, first.board, "Hint")
    hints = []
    with frozen_workers(table.bot):
        for asker in askers:
            hints.append(await table.discord.send_click(asker.user, asker.board, "Hint"))
            await hints[-1].acknowledged()
        await bystander.tap()
    for hint in hints:
        assert "Play hint" in (await hint.reply()).buttons
