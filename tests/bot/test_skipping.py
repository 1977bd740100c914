from bastion.engine.puzzles import Puzzle
from bot.demo.server import open_server
from data import puzzles
from tests.world import FIRST_DAY, START


async def test_the_demo_skips_to_a_recap_and_then_to_a_champion(database):
    async with open_server(database, START) as server:
        alice, channel = server.alice, server.channel
        mini = Puzzle.read(await puzzles.mini(server.bot.house.db, FIRST_DAY))
        await alice.slash(channel, "mini")
        await alice.slash(channel, "move", moves=" ".join(map(str, mini.solution())))
        await alice.slash(channel, "skip")
        await alice.slash(channel, "skip", to="week")
        _, friday, monday = [each.content for each in channel.history() if not each.flags.ephemeral]
        assert "Fri 2 Jan" in friday and "👑 Alice · Mini" in friday
        assert "Mon 5 Jan" in monday and "🏆 Alice · Mini" in monday
