"""What happens on a group's board."""

from dataclasses import dataclass

from bastion.core.events import Event
from bastion.features.together.views import Result
from data.together import StoredTurn


@dataclass(frozen=True, slots=True)
class GroupBoardChanged(Event):
    """One of the server's boards has ended, or its message has been sent or deleted."""

    server_id: int


@dataclass(frozen=True, slots=True)
class GroupTurnTaken(Event):
    server_id: int
    game_id: int
    turn: StoredTurn
    is_at_the_table: bool


@dataclass(frozen=True, slots=True)
class GroupGameEnded(Event):
    server_id: int
    game_id: int
    result: Result
