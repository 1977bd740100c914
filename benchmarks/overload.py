"""Ever more players, each tapping once in 2 s, up to more than the bot can answer; then calm again."""

from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.crowds import Tally, tap_steadily
from tests.support.routes import routes

CROWDS, CALM, DEALS, SECONDS = (400, 600, 1000, 2000), 200, 50, 12


async def measure(report: Report) -> None:
    deals = routes(DEALS)
    async with tables.floor() as floor:
        players = await floor.seat(deals, max(CROWDS))
        report.note(f"Floor bot, {len(players):,} players", _in_words(await tap_steadily(players, SECONDS)))
    async with tables.bastion(deals) as table:
        players = await table.seat(deals, max(CROWDS))
        for crowd in CROWDS:
            report.note(f"{crowd:,} players", _in_words(await tap_steadily(players[:crowd], SECONDS)))
        calm = await tap_steadily(players[:CALM], SECONDS)
        report.none(f"Taps failed straight after, with {CALM} players", calm.failed, calm.taps)
        spoilt = sum(not player.is_whole(table.database) for player in players)
        report.none("Games with a tap lost or doubled", spoilt, len(players))
        report.none("Damaged databases", not databases.is_intact(table.database), 1)


def _in_words(tally: Tally) -> str:
    return (
        f"{len(tally.seconds) / SECONDS:.0f} of {tally.taps / SECONDS:.0f} taps a second answered, "
        f"p99 {tally.percentile(0.99):.0f} ms; {tally.missed:,} unanswered, {tally.refused:,} refused"
    )
