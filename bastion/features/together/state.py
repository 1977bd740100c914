"""A group's game as its turns tell it: the lives, who must wait, and who has asked for a hint."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import takewhile
from typing import NamedTuple

from bastion.core.scores import Par
from bastion.engine.difficulty import Difficulty
from bastion.features.together.views import TurnKind, Wait
from data.together import StoredBoard, StoredTurn

LIVES = 3
SECONDS_BETWEEN_OWN_MOVES = 60
MOVES_SAT_OUT, SECONDS_SAT_OUT = 3, 600
QUIET_SECONDS_FOR_A_HINT = 600
QUIET_SECONDS_TO_PUT_AWAY = 7 * 86400

TRIES = (TurnKind.MOVE, TurnKind.LIFE, TurnKind.BACK)


class SitOut(NamedTuple):
    life: StoredTurn
    wait: Wait


@dataclass(frozen=True, slots=True, kw_only=True)
class TogetherState:
    difficulty: Difficulty | None
    par: Par | None
    board: StoredBoard
    turns: tuple[StoredTurn, ...]
    names: Mapping[int, str]  # those that may be shown
    player_id: int  # who is looking
    is_at_the_table: bool
    may_end: bool

    @property
    def lives(self) -> int:
        return LIVES - sum(turn.kind == TurnKind.LIFE for turn in self.turns)

    @property
    def last_try(self) -> StoredTurn | None:
        return next((turn for turn in reversed(self.turns) if turn.kind in TRIES), None)

    @property
    def standing_tries(self) -> list[StoredTurn]:
        """List the moves that are still on the board, and the lives that were lost along them."""
        tries: list[StoredTurn] = []
        for turn in self.turns:
            if turn.kind in (TurnKind.MOVE, TurnKind.LIFE):
                tries.append(turn)
            while turn.kind == TurnKind.BACK and tries and not tries[-1].is_proven:
                tries.pop()
        return tries

    @property
    def standing_moves(self) -> list[StoredTurn]:
        """List the moves that are still on the board, one for each turn of the game's history."""
        return [turn for turn in self.standing_tries if turn.kind == TurnKind.MOVE]

    @property
    def unproven_moves(self) -> int:
        """Count the moves since the game was last known to be winnable."""
        return len([*takewhile(lambda turn: not turn.is_proven, reversed(self.standing_moves))])

    def in_this_position(self, kind: TurnKind) -> list[StoredTurn]:
        since = takewhile(lambda turn: turn.kind not in (TurnKind.MOVE, TurnKind.BACK), reversed(self.turns))
        return [turn for turn in since if turn.kind == kind]

    def name_of(self, turn: StoredTurn) -> str | None:
        return self.names.get(turn.player_id or 0)

    def sit_out(self, now: int) -> SitOut | None:
        """Return who sits out. Only the last life counts, so a pair never both do."""
        moves_left = MOVES_SAT_OUT
        for turn in reversed(self.turns):
            if turn.kind == TurnKind.LIFE:
                seconds = _seconds_left(turn, SECONDS_SAT_OUT, now)
                return SitOut(turn, Wait(seconds, moves_left, is_sitting_out=True)) if seconds else None
            if not (moves_left := moves_left - (turn.kind == TurnKind.MOVE)):
                break
        return None

    def turn_not_to_repeat(self, now: int) -> StoredTurn | None:
        """Return the last try, if its player must let another go next.

        They need not while the only other recent player is sitting out.
        """
        last, sit_out = self.last_try, self.sit_out(now)
        if last is None or sit_out is None:
            return last
        if last == sit_out.life:
            return None
        recent = takewhile(lambda turn: last.taken_at - turn.taken_at < SECONDS_SAT_OUT, reversed(self.turns))
        others = {turn.player_id for turn in recent if turn.kind in TRIES}
        return last if others - {None, last.player_id, sit_out.life.player_id} else None

    def wait(self, now: int) -> Wait | None:
        """Return how long the player must wait before their next move."""
        if (sit_out := self.sit_out(now)) and sit_out.life.player_id == self.player_id:
            return sit_out.wait
        if (last := self.turn_not_to_repeat(now)) and last.player_id == self.player_id:
            seconds = _seconds_left(last, SECONDS_BETWEEN_OWN_MOVES, now)
            return Wait(seconds, 1, is_sitting_out=False) if seconds else None
        return None


def mark_of(game_id: int, revision: int, taken_at: int) -> tuple[str, date]:
    """Return the subject and day of the mark that keeps a deleted player waiting after that turn."""
    return f"together {game_id} {revision}", datetime.fromtimestamp(taken_at, UTC).date()


def _seconds_left(turn: StoredTurn, seconds: int, now: int) -> int:
    """Return what is left of a wait. A turn from far ahead was dated by a wrong clock, and has none."""
    passed = now - turn.taken_at
    return min(seconds - passed, seconds) if abs(passed) < seconds else 0
