"""The process is killed, or asked to stop."""

import random
import signal

from tests.process.stage import ANSWER, LATER_ANSWER, ledger, loopback, post_in
from tests.support.crowds import kill_under_load
from tests.support.databases import forget_lines, is_intact, subscribe
from tests.support.loopback import Hang, until
from tests.support.tables import Table


async def test_kills_under_load_lose_no_move_that_was_seen_and_leave_no_worker(database, deals):
    chance = random.Random(6)
    forget_lines(database)
    async with loopback() as discord:
        table = Table(discord, await discord.start_bot(database), database)
        players = await table.seat(deals, 12)
        for _ in range(3):
            (asker,) = await table.seat(deals[:1])
            await discord.send_click(asker.user, asker.board, "Hint")
            await until(table.bot.workers)
            await kill_under_load(table.bot, players, after=chance.uniform(0.2, 0.8))
            assert not table.bot.family()
            table.bot = await discord.start_bot(database)  # it, and not the test, meets the wreck
            assert is_intact(database)
            for player in players:
                assert player.is_whole(database)
                seen = player.turns_seen
                await player.tap()
                assert player.turns_seen == player.turns_stored(database) == seen + 1


async def test_a_move_saved_but_never_answered_is_drawn_by_the_next_click(database, deals):
    async with loopback() as discord:
        table = Table(discord, await discord.start_bot(database), database)
        (player,) = await table.seat(deals[:1])
        answer = discord.inject(Hang(route=ANSWER))
        await player.send_tap()
        await answer.struck()
        await table.bot.kill()
        await discord.start_bot(database)
        redrawn = await player.tap()
    assert "This board had changed" in redrawn.text
    assert player.turns_seen == player.turns_stored(database) == 1


async def test_sigterm_finishes_a_hint_and_a_post_takes_nothing_new_and_exits_0(database, deals):
    forget_lines(database)
    async with loopback() as discord:
        (server,) = discord.servers
        subscribe(database, [server])
        post, answer = discord.inject(Hang(route=post_in(server))), discord.inject(Hang(route=LATER_ANSWER))
        table = Table(discord, await discord.start_bot(database), database)
        asker, latecomer = await table.seat(deals[:2])
        await post.struck()
        hint = await discord.send_click(asker.user, asker.board, "Hint")
        await answer.struck()

        table.bot.send_signal(signal.SIGTERM)
        await until(lambda: "Stopping" in table.bot.log)
        await until_refused(discord, latecomer)
        answer.release()
        post.release()

        assert "Play hint" in (await hint.reply()).buttons
        assert await table.bot.ended() == 0
    assert ledger(database) == {server.id: int(discord.rest.posts[server][0]["id"])}
    assert latecomer.turns_stored(database) == latecomer.turns_seen


async def until_refused(discord, player):
    """The log's word comes a moment before the door shuts."""
    for _ in range(50):
        if "restarting" in (await discord.slash(player.user, "board")).text:
            assert "restarting" in (await (await player.send_tap()).reply()).text
            return
    raise AssertionError("the bot went on taking work")
