"""CPU for a whole tap in Russian, against the same taps in English on the same bot."""

import asyncio
from statistics import mean

from bastion.words import in_context, language_for, speaking
from benchmarks.rig.report import Report
from tests.support import tables
from tests.support.loopback import Reply
from tests.support.players import NotABoard
from tests.support.routes import Route, routes

PLAYERS, ROUNDS = 2, 40
ENGLISH, RUSSIAN = "en-US", "ru"


async def measure(report: Report) -> None:
    """Rounds are short, so that a machine whose speed drifts treats both languages alike.

    They take turns at going first, after a round that draws their sprites.
    """
    deals = routes(PLAYERS)
    taps = sum(len(route.clicks) for route in deals)
    costs: dict[str, list[float]] = {ENGLISH: [], RUSSIAN: []}
    async with tables.bastion(deals) as table:
        for number in range(1 + ROUNDS):
            for locale in sorted(costs, reverse=number % 2 == 1):
                seats = await asyncio.gather(*(_sit_down(table, route, locale) for route in deals))
                games = (_win(table, *seat, route) for seat, route in zip(seats, deals, strict=True))
                costs[locale].append(await table.cpu_during(games) / taps)
    report.note("Taps a round, in each language", f"{taps:,}, over {ROUNDS} rounds")
    report.compare("CPU a tap", mean(costs[RUSSIAN][1:]), mean(costs[ENGLISH][1:]), "ms", at_most=1.05)


async def _sit_down(table: tables.Table, route: Route, locale: str) -> tuple[int, Reply]:
    user = next(table.users)
    table.discord.locales[user] = locale
    return user, await table.discord.slash(user, "play", deal=route.deal)


async def _win(table: tables.Table, user: int, board: Reply, route: Route) -> None:
    discord = table.discord
    for click in route.clicks:
        if click.label:
            board = await discord.click(user, board, click.label)
        else:
            board = await (await discord.send_pick(user, board, click.choice or "")).reply()
    with speaking(language_for(discord.locales[user])):
        if in_context("button", "Review") not in board.buttons:
            raise NotABoard(board.text)
