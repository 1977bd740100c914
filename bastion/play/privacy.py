"""Giving a player their data, and forgetting them."""

import asyncio
import json
from dataclasses import asdict

from bastion.play.calendar import Calendar
from bastion.play.limits import EXPORTS_A_MINUTE, Clock, MinuteLimit
from bastion.play.preferences import preferences_of
from bastion.play.schedule import Schedule
from data import players
from data.database import Database


class Privacy:
    def __init__(self, db: Database, calendar: Calendar, schedule: Schedule, clock: Clock) -> None:
        self._db, self._calendar, self._schedule = db, calendar, schedule
        self._exports = MinuteLimit(EXPORTS_A_MINUTE, "exports", clock)

    async def export(self, player_id: int) -> bytes:
        self._exports.spend(player_id)
        tables = await players.export(self._db.reports, player_id)
        todays = await self._calendar.todays_deal()
        for game in tables["games"]:
            if game["deal"] == todays:
                game["deal"] = "hidden until the day ends"
        settings = asdict(await preferences_of(self._db, player_id))
        everything = {"user_id": player_id, "settings": settings, **tables}
        # `default` lets a damaged game, which may hold anything, be exported too.
        return (await asyncio.to_thread(json.dumps, everything, indent=1, default=repr)).encode()

    async def delete(self, player_id: int) -> None:
        async with self._db.transaction() as db:
            await self._schedule.note_player_news(db, player_id)
            await players.delete(db, player_id)
