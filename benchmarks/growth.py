"""A tap at move 500, and a tap among a million games, against a new game in an empty database."""

from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from bastion.core.store import cards_of
from bastion.engine.aids import collect
from bastion.engine.moves import Move, write_line
from bastion.engine.position import Position
from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.crowds import tap_in_a_row
from tests.support.players import NotABoard, Player
from tests.support.routes import Route, routes

PLAYERS, TAPS, ROUNDS = 50, 20, 9
MOVES, GAMES, GAMES_EACH = 500, 1_000_000, 10


async def measure(report: Report) -> None:
    """Three bots take turns, each making the same moves in the same positions."""
    deals = list(filter(way_round, routes(PLAYERS)))
    async with AsyncExitStack() as stack:
        crowded = stack.enter_context(databases.temporary(deals))
        add_won_games(crowded, deals, GAMES, GAMES // GAMES_EACH)
        report.note("The large database", f"{GAMES:,} games in {crowded.stat().st_size / 1e6:,.0f} MB")
        bots = [tables.bastion(deals), tables.bastion(deals), tables.bastion_on(crowded)]
        all_tables = [await stack.enter_async_context(bot) for bot in bots]
        seated = [
            [await seat(table, route, idle_moves) for route in islice(cycle(deals), PLAYERS)]
            for table, idle_moves in zip(all_tables, (0, MOVES, 0), strict=True)
        ]
        costs: list[list[float]] = [[], [], []]
        for _ in range(ROUNDS):
            for table, players, cost in zip(all_tables, seated, costs, strict=True):
                spent = await table.cpu_during(tap_in_a_row(player, TAPS) for player in players)
                cost.append(spent / (PLAYERS * TAPS))
    new, long, among_many = map(median, costs)
    report.compare(f"CPU a tap past move {MOVES}", long, new, "ms", at_most=1.3)
    report.compare(f"CPU a tap among {GAMES:,} games", among_many, new, "ms", at_most=1.3)


def way_round(route: Route) -> tuple[int, list[Move]] | None:
    """The route's first turn at which a card can go somewhere and come back, with those two moves."""
    return detour_in(route.histories[0].position, route.moves[: len(route.moves) // 2])


def detour_in(position: Position, line: Sequence[Move]) -> tuple[int, list[Move]] | None:
    for turn, onward in enumerate(line):
        for move in position.legal_moves():
            away, back = collect(position.play(move))[0], Move(move.card, position.place_of(move.card))
            if away.cards_home == position.cards_home and back in away.legal_moves():
                return turn, [move, back]
        position = collect(position.play(onward))[0]
    return None


def from_turn(route: Route, turn: int) -> Route:
    return replace(
        route, moves=route.moves[turn:], clicks=route.clicks[turn:], histories=route.histories[turn:]
    )


async def seat(table: tables.Table, route: Route, idle_moves: int) -> Player:
    """A player who has typed their way along the route, and then shuttled a card to and fro."""
    turn, there_and_back = way_round(route) or (0, [])
    player = table.player(from_turn(route, turn))
    await player.sit_down()
    await player.type([*route.moves[:turn], *there_and_back * (idle_moves // 2)])
    if f"**{turn + idle_moves} move" not in player.board.text:
        raise NotABoard(player.board.text)
    return player


def add_won_games(database: Path, deals: Sequence[Route], games: int, players: int) -> None:
    won = [(route.deal, cards_of(route.histories[-1]), route.histories[-1]) for route in deals]
    rows = [
        (deal, history.moves, write_line(history.line), cards.checksum, *cards)
        for deal, cards, history in won
    ]
    with databases.connect(database) as connection:
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; BEGIN")
        connection.executemany("INSERT INTO players (id) VALUES (?)", zip(range(1, players + 1)))
        connection.executemany(
            """INSERT INTO games (player_id, kind, state, variant, started_at, has_moved, best_aided,
                                  deal, best_moves, best_line, checksum, dealt, position, played, undone)
               VALUES (?, 'practice', 'won', 'bastion', 0, 1, 0, ?, ?, ?, ?, ?, ?, ?, ?)""",
            ((game % players + 1, *rows[game % len(rows)]) for game in range(games)),
        )
        connection.execute("COMMIT")
