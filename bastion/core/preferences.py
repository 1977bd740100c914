"""How each player likes to play. It is stored as JSON that holds only what they have set."""

import json
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from bastion.engine.aids import Aids
from data import players
from data.database import Session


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
    language: str = ""  # blank follows Discord

    def aids(self, take_back: bool) -> Aids:
        return Aids(self.auto_collect, self.auto_complete, take_back)


_DEFAULTS = asdict(Preferences())
_LONGEST_VALUE = 32


def is_a_setting(name: str, value: object) -> bool:
    return name in _DEFAULTS and type(value) is type(_DEFAULTS[name]) and len(str(value)) <= _LONGEST_VALUE


@lru_cache(maxsize=256)
def read_preferences(stored: str) -> Preferences:
    """Parse stored settings. Whatever cannot be read falls back to its default, so none stops a game."""
    try:
        values: dict[str, Any] = dict(json.loads(stored))
    except (TypeError, ValueError):
        values = {}
    return Preferences(**{name: value for name, value in values.items() if is_a_setting(name, value)})


async def preferences_of(db: Session, player_id: int) -> Preferences:
    return read_preferences(await players.preferences(db, player_id))


async def save_preferences(db: Session, player_id: int, preferences: Preferences) -> None:
    changed = {name: value for name, value in asdict(preferences).items() if value != _DEFAULTS[name]}
    await players.save_preferences(db, player_id, json.dumps(changed), preferences.rankings)
