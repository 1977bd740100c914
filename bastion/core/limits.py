"""Limits that keep one player from crowding out the rest. All are well above real play."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bastion.core.refusals import Refusal, RefusalCode

Clock = Callable[[], datetime]  # aware, in UTC


class Rate(NamedTuple):
    a_minute: int
    code: StrEnum


TURNS_A_GAME = 2000
HINTS = Rate(120, RefusalCode.TOO_MANY_HINTS)
NEW_GAMES = Rate(30, RefusalCode.TOO_MANY_GAMES)
# Long lists of moves are read on the event loop. This is five of the longest games, typed whole.
TYPED_CHARACTERS = Rate(60_000, RefusalCode.TOO_OFTEN)
# What one command may spend, in all, on extras that it can do without, such as the Coach's verdict.
SPARE_SECONDS = 1.2


class Limits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._minute = 0
        self._used = Counter[tuple[Rate, int]]()

    def spend(self, rate: Rate, player_id: int, amount: int = 1) -> None:
        minute = int(self._clock().timestamp() // 60)
        if minute != self._minute:
            self._minute, self._used = minute, Counter()
        if self._used[rate, player_id] + amount > rate.a_minute:
            raise Refusal(rate.code, most=rate.a_minute)
        self._used[rate, player_id] += amount
