"""One board for a channel: 50 players tapping it at once, and 50 `kill -9`s while a group plays."""

import asyncio
import random
from contextlib import suppress
from statistics import median

from bastion.engine.aids import collect
from bastion.engine.history import read_turns
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.engine.solver import Verdict, solve
from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.databases import query
from tests.support.group_boards import post_board
from tests.support.loopback import Interaction, Reply
from tests.support.routes import routes
from tests.support.tables import Table

PLAYERS, ROUNDS, KILLS = 50, 30, 50


class Group:
    """Plays one channel's games, one after another."""

    message: Reply

    def __init__(self, table: Table, deal: int) -> None:
        self.table, self._deal = table, deal
        self.answered: list[tuple[int, int, int, str]] = []  # the game, revision, player and move
        self.has_moved = asyncio.Event()

    async def open_game(self) -> tuple[int, int, Position]:
        sql = "SELECT id, revision, position FROM games WHERE state = 'open'"
        while not (rows := query(self.table.database, sql)):
            self.message = await post_board(self.table.discord, next(self.table.users), self._deal)
        game_id, revision, position = rows[0]
        return game_id, revision, Position.parse(position)

    async def send(self, user: int, game_id: int, revision: int, move: Move) -> Interaction:
        return await self.table.discord.send_id(
            user, self.message, f"together-put:{game_id}.{revision}:{move}"
        )

    async def play_on(self, line: list[Move]) -> None:
        while True:
            game_id, revision, _ = await self.open_game()
            user, move = next(self.table.users), line[revision]
            if _has_landed(await (await self.send(user, game_id, revision, move)).reply(), user):
                self.answered.append((game_id, revision + 1, user, str(move)))
                self.has_moved.set()


async def measure(report: Report) -> None:
    [route] = routes(1)
    async with tables.bastion([route]) as table:
        await _crowd(report, Group(table, route.deal))
    async with tables.bastion([route]) as table:
        group = Group(table, route.deal)
        await group.open_game()
        await _kills(report, group, [move for move in route.solution.moves if not move.goes_home])


async def _crowd(report: Report, group: Group) -> None:
    chance, users = random.Random(21), [next(group.table.users) for _ in range(PLAYERS)]
    wrong, late, seconds = 0, 0, list[float]()
    cpu_before = group.table.bot.cpu_seconds()
    for _ in range(ROUNDS):
        game_id, revision, position = await group.open_game()
        safe = [
            each
            for each in position.legal_moves()
            if solve(collect(position.play(each))[0]).verdict is Verdict.WINNABLE
        ]
        chance.shuffle(users)
        taps = await asyncio.gather(
            *(group.send(user, game_id, revision, chance.choice(safe)) for user in users)
        )
        replies = await asyncio.gather(*(tap.reply() for tap in taps), return_exceptions=True)
        answered = {
            user: reply for user, reply in zip(users, replies, strict=True) if isinstance(reply, Reply)
        }
        late += PLAYERS - len(answered)
        seconds += [reply.seconds for reply in answered.values()]
        told = [(user,) for user, reply in answered.items() if _has_landed(reply, user)]
        sql = "SELECT player_id FROM together_turns WHERE game_id = ? AND revision > ?"
        stored = query(group.table.database, sql, game_id, revision)
        wrong += len(stored) != 1 or told != stored
    report.none("Revisions without exactly one move", wrong, ROUNDS)
    report.none("Taps not answered within 3 s", late, ROUNDS * PLAYERS)
    cpu_seconds = (group.table.bot.cpu_seconds() - cpu_before) / ROUNDS
    report.note(f"CPU for {PLAYERS} taps", f"{cpu_seconds:.2f} s")
    report.note("First response", f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


async def _kills(report: Report, group: Group, line: list[Move]) -> None:
    table, chance, damaged = group.table, random.Random(21), 0
    for _ in range(KILLS):
        group.has_moved.clear()
        playing = asyncio.create_task(group.play_on(line))
        await asyncio.wait_for(group.has_moved.wait(), 60)  # so that each kill comes amid play
        await asyncio.sleep(chance.uniform(0, 0.5))
        await table.bot.kill()
        playing.cancel()
        with suppress(asyncio.CancelledError, TimeoutError, ConnectionError):
            await playing
        table.bot = await table.discord.start_bot(table.database)
        damaged += not databases.is_intact(table.database)
    turns = query(table.database, "SELECT game_id, revision, player_id, move FROM together_turns")
    played = {
        (game_id, revision, str(turn.moves[0]))
        for game_id, text in query(table.database, "SELECT id, played FROM games")
        for revision, turn in enumerate(read_turns(text))
        if revision
    }
    credited = {(game_id, revision, move) for game_id, revision, _, move in turns}
    report.none("Answered moves that were lost", len(set(group.answered) - set(turns)), len(group.answered))
    report.none("Moves stored by halves", len(played ^ credited), len(played))
    report.none("Integrity checks failed", damaged, KILLS)


def _has_landed(reply: Reply, user: int) -> bool:
    is_the_board = bool(reply.message["embeds"])
    return is_the_board and (f"user{user} played" in reply.text or "You won" in reply.text)
