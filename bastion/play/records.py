"""A player's results in one of the two games."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bastion.engine.position import Variant
from bastion.play.calendar import Calendar
from bastion.play.deal_book import Par
from bastion.play.rankings import Streak
from data import games
from data.database import Database


class Result(NamedTuple):
    game_id: int
    deal: int | None  # hidden while it is today's daily
    day: date | None
    moves: int | None  # None for a loss
    aided: bool
    par: Par | None


@dataclass(frozen=True, slots=True)
class Record:
    variant: Variant
    results: list[Result]  # oldest first

    @property
    def wins(self) -> list[Result]:
        return [result for result in self.results if result.moves is not None]

    @property
    def streak(self) -> Streak:
        return Streak.of(result.moves is not None for result in self.results)

    @property
    def best(self) -> list[Result]:
        """Wins, closest to par first, and unaided before aided."""
        return sorted(self.wins, key=_merit)


def _merit(win: Result) -> tuple[bool, float, int]:
    moves = win.moves or 0
    return win.aided, moves / max(win.par.moves, 1) if win.par else float("inf"), moves


class Records:
    def __init__(self, db: Database, calendar: Calendar) -> None:
        self._db, self._calendar = db, calendar

    async def of(self, player_id: int, variant: Variant) -> Record:
        today, todays = self._calendar.today, await self._calendar.todays_deal()
        results = [
            Result(
                row["id"],
                None if row["deal"] == todays else row["deal"],
                date.fromisoformat(row["day"]) if row["day"] else None,
                row["best_moves"],
                bool(row["best_aided"]),
                Par.of(row["par"], row["is_par"]),
            )
            for row in await games.finished(self._db.reports, player_id, variant, today.isoformat())
        ]
        return Record(variant, results)
