"""Limits that keep one player from crowding out the rest. All are well above real play."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime

from bastion.play.errors import Refused

Clock = Callable[[], datetime]  # aware, in UTC

TURNS_A_GAME = 2000
HINTS_A_MINUTE = 120
NEW_GAMES_A_MINUTE = 30
SHARES_A_MINUTE = 3
EXPORTS_A_MINUTE = 3
# What a tap may spend on extras and still be answered within Discord's three seconds.
SPARE_SECONDS = 1.2


class MinuteLimit:
    def __init__(self, most: int, things: str, clock: Clock) -> None:
        self._most, self._things, self._clock = most, things, clock
        self._minute = 0
        self._used = Counter[int]()

    def spend(self, player_id: int) -> None:
        minute = int(self._clock().timestamp() // 60)
        if minute != self._minute:
            self._minute, self._used = minute, Counter()
        if self._used[player_id] >= self._most:
            raise Refused(f"The limit is {self._most} {self._things} a minute. Try again in a minute.")
        self._used[player_id] += 1
