"""What the home screen shows, and where a screen can lead."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bastion.core.preferences import Preferences
from bastion.core.scores import Streak
from bastion.core.views import Action, Board
from bastion.features.daily.views import AboutDaily
from bastion.features.journey.views import Progress
from bastion.features.puzzles.views import MiniResult


class Destination(Enum):
    """A place that home leads to. Chat and the table list them in this order."""

    MINI = auto()
    JOURNEY = auto()
    FULL_DEAL = auto()
    PLAY = auto()
    RESULTS = auto()
    RECORD = auto()
    PUZZLES = auto()
    RACE = auto()
    TOGETHER = auto()
    NEW_GAME = auto()
    RECENT_GAMES = auto()
    TABLE = auto()
    REMINDER = auto()
    SETTINGS = auto()
    PRIVACY = auto()
    HELP = auto()
    SETUP = auto()


_MAIN = tuple(Destination)[:6]


@dataclass(frozen=True, slots=True, kw_only=True)
class Home:
    today: date
    mini_moves: int | None  # that today's Mini takes; None if it could not be made just now
    week: dict[date, MiniResult | None]  # Monday to Sunday
    streak: Streak
    solved_here: int
    progress: Progress
    unfinished: Destination | None  # where a whole game is waiting
    next_thing: Destination
    destinations: tuple[Destination, ...]  # those that can be used where the player is
    preferences: Preferences

    @property
    def main(self) -> list[Destination]:
        """Return the places that get a button, with the next thing first."""
        places = [each for each in self.destinations if each in _MAIN]
        return sorted(places, key=lambda each: each is not self.next_thing)

    @property
    def more(self) -> list[Destination]:
        return [each for each in self.destinations if each not in _MAIN]


class Offer(Enum):
    """A button under a whole game that is over."""

    RESULTS = auto()
    NEW = auto()
    SHARE = auto()
    REVIEW = auto()
    AGAIN = auto()
    UNDO = auto()
    RESTART = auto()
    MENU = auto()


_OFFERS = {
    Action.SHARE: Offer.SHARE,
    Action.REVIEW: Offer.REVIEW,
    Action.PLAY_AGAIN: Offer.AGAIN,
    Action.UNDO: Offer.UNDO,
    Action.RESTART: Offer.RESTART,
}


def offers_after(board: Board) -> list[Offer]:
    """Return the buttons under a whole game that is over. The first is the next thing to do."""
    about = board.about
    is_ranked = isinstance(about, AboutDaily) and about.standing and about.standing.ranking
    possible = [offer for action, offer in _OFFERS.items() if action in board.actions]
    return [Offer.RESULTS if is_ranked else Offer.NEW, *possible, Offer.MENU]
