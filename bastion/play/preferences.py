"""How each player likes to play."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from bastion.play.schedule import Schedule
from data import players
from data.database import Database, Session


@dataclass(frozen=True, slots=True)
class Preferences:
    autoplay: bool = True
    auto_collect: bool = True
    auto_complete: bool = True
    winnable: bool = True
    coach: bool = False
    public: bool = False
    text_board: bool = False
    rankings: bool = True
    cards: str = "four-colour"

    @staticmethod
    @lru_cache(maxsize=256)
    def read(stored: str) -> Preferences:
        """Whatever cannot be read falls back to its default, so settings never stop a game."""
        try:
            values: dict[str, Any] = dict(json.loads(stored))
        except (TypeError, ValueError):
            values = {}
        known: dict[str, object] = {name: type(value) for name, value in asdict(Preferences()).items()}
        return Preferences(
            **{name: value for name, value in values.items() if type(value) is known.get(name)}
        )

    def write(self) -> str:
        defaults = asdict(Preferences())
        return json.dumps({name: value for name, value in asdict(self).items() if value != defaults[name]})


async def preferences_of(db: Session, player_id: int) -> Preferences:
    return Preferences.read(await players.preferences(db, player_id))


class PreferenceStore:
    def __init__(self, db: Database, schedule: Schedule) -> None:
        self._db, self._schedule = db, schedule

    async def of(self, player_id: int) -> Preferences:
        return await preferences_of(self._db, player_id)

    async def change(self, player_id: int, **changes: Any) -> Preferences:
        async with self._db.transaction() as db:
            preferences = replace(await preferences_of(db, player_id), **changes)
            await players.save_preferences(db, player_id, preferences.write())
            if "rankings" in changes:
                await self._schedule.note_player_news(db, player_id)
        return preferences
