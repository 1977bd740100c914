"""The games. Each states here all that sets it apart."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    cells: int  # at most two, a and b
    dealt_to_cells: int  # from the end of the deck; every other card goes to the columns
    # The least ease of levels 1 to 6, which splits the game's winnable deals into sevenths.
    # `python -m benchmarks.difficulty --cut-offs` prints them.
    cut_offs: tuple[float, ...]


class Variant(StrEnum):
    rules: Rules

    BASTION = "bastion", Rules("Bastion", 2, 2, (0.594, 0.515, 0.456, 0.398, 0.336, 0.248))
    FORTRESS = "fortress", Rules("Fortress", 0, 0, (0.581, 0.51, 0.448, 0.394, 0.323, 0.24))
    TEN_BY_ONE = "ten-by-one", Rules("Ten by One", 1, 0, (0.552, 0.477, 0.406, 0.34, 0.265, 0.161))

    def __new__(cls, value: str, *rules: Rules) -> Variant:
        # Starred only so that type checkers still accept a look-up, `Variant("bastion")`.
        game = str.__new__(cls, value)
        game._value_, (game.rules,) = value, rules
        return game

    @classmethod
    def _missing_(cls, value: object) -> Variant:
        *others, last = (f'"{game}"' for game in cls)
        raise ValueError(f"The game is {', '.join(others)} or {last}, not {value!r}.")
