"""What each mode tells a player about the game that they are in."""

from dataclasses import dataclass
from datetime import date, datetime

from bastion.engine.cards import Card
from bastion.engine.position import Variant


@dataclass(frozen=True, slots=True)
class AboutDeal:
    variant: Variant
    deal: int


@dataclass(frozen=True, slots=True)
class AboutDaily:
    day: date
    deal: int | None  # None while it is a secret
    ends_at: datetime | None  # None unless a win would still be ranked


@dataclass(frozen=True, slots=True)
class AboutLesson:
    number: int
    out_of: int
    step: int | None  # None once the player has left the lesson's path
    card: Card | None  # to tap next


About = AboutDeal | AboutDaily | AboutLesson
