from datetime import timedelta

import pytest

from bastion.core.player import Player
from bastion.engine.puzzles import Puzzle
from bastion.features.puzzles.commands import OpenMini
from bot.demo.server import open_server
from data import puzzles
from tests.world import FIRST_DAY, START


async def test_the_demo_skips_to_a_days_ending_and_then_to_a_champion_and_keeps_both_over_a_restart(
    database, caplog
):
    async with open_server(database, START) as server:
        alice, channel = server.alice, server.channel
        mini = Puzzle.read(await puzzles.mini(server.bot.app.db, FIRST_DAY))
        await server.bot.kit.door.do(Player(alice.id, channel.guild.id), OpenMini(skips_warm_up=True))
        await alice.slash(channel, "move", moves=" ".join(map(str, mini.solution())))
        await alice.slash(channel, "skip")
        await alice.slash(channel, "skip", to="week")
        thursday, friday, monday = [each.content for each in channel.history() if not each.flags.ephemeral]
        assert "Fri 2 Jan" in friday and "👑 No misses: Alice" in thursday
        assert "Mon 5 Jan" in monday and "🏆" in monday and "Alice" in monday
        await server.bob.slash(channel, "setup", timezone="Europe/Paris")
        before = server.env.now()

    async with open_server(database, START + timedelta(minutes=1)) as server:
        assert before < server.env.now() < before + timedelta(minutes=2)
        (post,) = [each.content for each in server.channel.history() if not each.flags.ephemeral]
        assert "Mon 5 Jan" in post
        assert "Alice" in (await server.bob.slash(server.channel, "champions")).response.content
        assert "Paris" in (await server.bob.slash(server.channel, "setup")).response.content
    assert not [record for record in caplog.records if record.name.startswith("cogs")]

    database.unlink()
    async with open_server(database, START) as server:
        assert server.env.now().date() == FIRST_DAY


@pytest.mark.process
async def test_the_demo_starts_with_a_simulated_week_behind_it(database):
    for _ in range(2):
        async with open_server(database, START, has_members=True) as server:
            (post,) = [each.content for each in server.channel.history() if not each.flags.ephemeral]
            assert "Thu 1 Jan" in post and "8 days" in post
            assert post.partition("Full deal")[0].count("simulated") == 4
