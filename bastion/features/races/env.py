"""The services that races use."""

from dataclasses import dataclass

from bastion.features.puzzles.stock import PuzzleStock


@dataclass(frozen=True)
class RacesEnv:
    stock: PuzzleStock
