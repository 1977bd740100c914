"""What players and admins do, and a plain record of it to judge the messages by."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import cache
from random import Random

import bastion
from bastion.core.commands.moves import MakeMoves, Peek
from bastion.core.player import THE_BOT, Player
from bastion.core.refusals import Refusal
from bastion.core.views import BoardId
from bastion.engine.puzzles import Puzzle
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.puzzles.commands import OpenMini
from bastion.features.reminders.commands import SetReminder
from bastion.features.servers.commands.setup import HideOrShow, SaveSetup, SetupRequest
from tests.simulation import clock
from tests.support.loopback import payloads

GROUP_DEAL = 3
FIRST_ID = 3_654_300  # short, so that no message cuts a name


@cache
def _group_moves():
    """Map each position on a winning line to its move."""
    position, moves = bastion.deal(GROUP_DEAL), {}
    for move in bastion.solve(position, "short").moves:
        moves[position] = move
        position = position.play(move)
    return moves


class Players:
    def __init__(self, seed, fake, processes, count):
        self._random, self._fake, self._processes = Random(f"players {seed}"), fake, processes
        # Each is in one or two servers, so that news has to reach other processes.
        self.servers_of = {
            FIRST_ID + number: self._random.sample(
                fake.servers, min(self._random.choice((1, 2)), len(fake.servers))
            )
            for number in range(count)
        }
        self.members = set()  # of (server, player), once they have played there
        self.finished = defaultdict(dict)  # each day's finishers, with their games
        self.hidden, self.deleted, self.reminded = set(), set(), set()
        self.shared = set()  # of (day, player)

    async def set_up(self):
        """Every third server has no thread, so that its shares are replies, which a token edits."""
        for server in self._fake.servers:
            request = SetupRequest(channel_id=server.channel_id, has_threads=has_threads(server))
            await self._as_admin(server, SaveSetup(request))

    async def start_group_games(self):
        for server in self._fake.servers:
            options = [{"name": "deal", "type": 4, "value": GROUP_DEAL}]
            await self._interact(
                server, FIRST_ID - 1, {"id": "1", "name": "together", "type": 1, "options": options}
            )

    async def act(self):
        """Have one player do one thing, unless their servers' processes are down."""
        player_id = self._random.choice(sorted(self.servers_of.keys() - self.deleted))
        server = self._random.choice(self.servers_of[player_id])
        odds = {self.share: 30, self.move: 45, self.hide: 13, self.delete: 12}
        (action,) = self._random.choices(list(odds), list(odds.values()))
        if player_id not in self.finished[clock.now().date()] and self._random.random() < 0.8:
            action = self.finish
        if all(self._process(each).bot for each in self.servers_of[player_id]):
            await action(server, player_id)
            if action == self.finish and self._random.random() < 0.5:
                await self.ask_for_a_reminder(server, player_id)

    async def finish(self, server, player_id):
        for each in (*self.servers_of[player_id], server):
            board = await self._do(each, player_id, OpenMini(skips_warm_up=True))
            self.members.add((each, player_id))
        day, db = clock.now().date(), self._process(server).bot.app.db
        puzzle = Puzzle.read((await db.row("SELECT puzzle FROM minis WHERE day = $1", (str(day),)))[0])
        await self._do(server, player_id, MakeMoves(board.id, " ".join(map(str, puzzle.solution()))))
        self.finished[day][player_id] = board.id.game_id

    async def ask_for_a_reminder(self, server, player_id):
        """It is for midnight, so it is due only if they have finished the first day."""
        if clock.now().date() == clock.START.date() and player_id in self.finished[clock.START.date()]:
            await self._do(server, player_id, SetReminder(0, None, "en"))
            self.reminded.add(player_id)

    async def share(self, server, player_id):
        day = clock.now().date()
        game_id = self.finished[day].get(player_id)
        if game_id and (day, player_id) not in self.shared and (server, player_id) not in self.hidden:
            self.shared.add((day, player_id))
            board = self._fake.add_message(server.channel_id, {"flags": 64})
            await self._click(server, player_id, board, f"share:{game_id}")

    async def move(self, server, player_id):
        """Move on the group's board: by a tap, which redraws it, or as at the table, which does not."""
        for message in list(self._fake.channels[str(server.channel_id)].values()):
            ids = (control.get("custom_id", "") for control in payloads.controls(message))
            if tap := next((each for each in ids if each.startswith("together-tap:")), None):
                game_id = int(tap.split(":")[1].partition(".")[0])
                board = await self._process(server).bot.app.door.do(THE_BOT, Peek(BoardId(game_id)))
                if (server, player_id) not in self.members or not (
                    move := _group_moves().get(board.position)
                ):
                    return
                if self._random.random() < 0.5:
                    await self._click(
                        server, player_id, message, f"together-put:{game_id}.{board.id.revision}:{move}"
                    )
                    return
                with suppress(Refusal):  # it may not be their turn
                    await self._do(server, player_id, MakeMoves(board.id, str(move)))

    async def hide(self, server, player_id):
        await self._as_admin(server, HideOrShow(player_id))
        self.hidden ^= {(server, player_id)}

    async def delete(self, server, player_id):
        await self._do(server, player_id, DeleteData())
        self.deleted.add(player_id)

    async def _click(self, server, player_id, message, custom_id):
        await self._interact(server, player_id, {"custom_id": custom_id, "component_type": 2}, message)

    async def _interact(self, server, player_id, data, clicked=None):
        await self._process(server).interact(self._fake.interaction(server, player_id, data, clicked))
        await asyncio.sleep(0.01)  # which passes once the bot has done all that it can at once

    async def _do(self, server, player_id, command):
        name = payloads.user(player_id)["username"]
        player = Player(player_id, server.id, name=name, username=name)
        return await self._process(server).bot.app.door.do(player, command)

    async def _as_admin(self, server, command):
        await self._process(server).bot.app.door.do(Player(1, server.id, is_admin=True), command)

    def _process(self, server):
        return next(process for process in self._processes if process.has(server))


def has_threads(server):
    return server.number % 3 != 0
