"""What an admin may see of a result that ranks in their server."""

from dataclasses import dataclass
from datetime import date, datetime

from bastion.play.views.scores import Contest, Score


@dataclass(frozen=True, slots=True)
class Facts:
    tries: int
    undos: int
    seconds: int  # from opening the game to this win
    moves: int
    longest_list: int  # the most of those moves that came in one command


@dataclass(frozen=True, slots=True)
class CheckedResult:
    contest: Contest
    score: Score
    is_struck: bool
    facts: Facts | None  # None if it was won before they were kept


@dataclass(frozen=True, slots=True)
class MembersDay:
    member_id: int
    name: str | None
    day: date
    results: list[CheckedResult]
    secret_until: datetime | None  # no replay before then
