"""CPU for whole random games on a fresh install, with dealing and par, and for growing the stock."""

import math
import time

from bastion.engine.position import Variant
from bastion.engine.solver import BUDGETS, Effort
from bastion.services.solver.searches import for_the_stock
from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.players import Player
from tests.support.routes import route_of

PLAYERS, GAMES_EACH, DEALS_GROWN = 50, 4, 60
TARGET = 3


async def measure(report: Report) -> None:
    async with tables.bastion() as table, tables.floor() as floor:
        players = [table.player(route_of(1)) for _ in range(PLAYERS)]
        start, baseline, without_par = table.bot.cpu_seconds(), 0.0, 0
        for _ in range(GAMES_EACH):
            await table.cpu_during(map(deal_at_random, players))
            dealt = dict(databases.query(table.database, "SELECT player_id, deal FROM games ORDER BY id"))
            for player in players:
                player.route = route_of(dealt[player.user])
            await table.cpu_during(player.win() for player in players)
            without_par += sum("par" not in player.board.text.lower() for player in players)
            others = [floor.player(player.route) for player in players]
            baseline += await floor.cpu_during(player.sit_down() for player in others)
            baseline += await floor.cpu_during(player.win() for player in others)
        spent = (table.bot.cpu_seconds() - start) * 1000
    games = PLAYERS * GAMES_EACH
    report.none("Wins shown without par", without_par, games)
    report.compare("CPU a game, with dealing and par", spent / games, baseline / games, "ms", at_most=TARGET)

    growing = cost_of_a_new_deal()
    report.note("Adding a winnable deal to the stock", f"{growing:,.0f} ms, mean of {DEALS_GROWN}")
    # Past the end of the stock, each game of the keenest player needs a new deal, which the rest share.
    if (spare := (TARGET * baseline - spent) / games) > 0:
        report.note("Players from which the target covers that", f"{math.ceil(growing / spare)}")


async def deal_at_random(player: Player) -> None:
    player.board = await player.discord.slash(player.user, "play")


def cost_of_a_new_deal() -> float:
    started = time.process_time()
    for _ in range(DEALS_GROWN):
        for_the_stock(Variant.BASTION, BUDGETS[Effort.SHORTEST])
    return (time.process_time() - started) * 1000 / DEALS_GROWN
