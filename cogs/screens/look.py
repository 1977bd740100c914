"""What a board shows on top of the game itself. None of it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.solver import Verdict
from bastion.play.rankings import Ranking, Streak
from cogs.kit.screen import Control


@dataclass(frozen=True, slots=True, kw_only=True)
class Look:
    note: str | None = None
    hint: Move | None = None
    held: Card | None = None
    verdict: Verdict | None = None  # the coach's
    can_rewind: bool = False
    menu_page: int = 0
    answers: Sequence[Control] = ()  # when the note is a question, these replace every other control
    streak: Streak | None = None
    ranking: Ranking | None = None


PLAIN = Look()
