"""One player's game, as it stands."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bastion.engine.aids import Aids
from bastion.engine.difficulty import Difficulty, grade
from bastion.engine.history import History, read_turns, write_turns
from bastion.engine.position import Position, Variant
from bastion.play.deal_book import Par
from bastion.play.errors import Refused, WouldCountAsHelp
from bastion.play.preferences import Preferences
from data.database import Row
from data.games import Cards


class Player(NamedTuple):
    """Who is playing, and where."""

    id: int
    server_id: int | None = None


class Kind(StrEnum):
    PRACTICE = "practice"
    DAILY = "daily"  # begun on its own day
    PAST_DAILY = "past-daily"
    LESSON = "lesson"


class State(StrEnum):
    OPEN = "open"  # a daily stays open, even once won
    WON = "won"
    REPLACED = "replaced"
    DAMAGED = "damaged"


class Win(NamedTuple):
    """Sorts best first."""

    aided: bool
    moves: int
    line: str


@dataclass(frozen=True, slots=True)
class Game:
    id: int
    revision: int
    player_id: int
    kind: Kind
    state: State
    deal: int
    day: date | None
    is_today: bool
    history: History
    preferences: Preferences
    take_back: bool
    challenge_id: int | None
    server_id: int | None
    is_first: bool
    is_public: bool
    is_last_touched: bool
    aided: bool
    hints: int
    undos: int
    best: Win | None
    difficulty: Difficulty | None
    par: Par | None
    line_on_show: str | None

    @staticmethod
    def of(row: Row, today: date) -> Game:
        """Raises ValueError or TypeError if the row is damaged."""
        cards = Cards.of(row)
        day = date.fromisoformat(row["day"]) if row["day"] else None
        return Game(
            id=row["id"],
            revision=int(row["revision"]),
            player_id=row["player_id"],
            kind=Kind(row["kind"]),
            state=State(row["state"]),
            deal=int(row["deal"]),
            day=day,
            is_today=day == today,
            history=History(
                Position.parse(cards.dealt), Position.parse(cards.position), *map(read_turns, cards[2:])
            ),
            preferences=Preferences.read(row["preferences"]),
            take_back=bool(row["take_back"]),
            challenge_id=row["challenge_id"],
            server_id=row["server_id"],
            is_first=bool(row["is_first"]),
            is_public=bool(row["is_public"]),
            is_last_touched=row["last_game"] == row["id"],
            aided=bool(row["aided"]),
            hints=int(row["hints"]),
            undos=int(row["undos"]),
            best=Win(bool(row["best_aided"]), row["best_moves"], row["best_line"])
            if row["best_line"]
            else None,
            difficulty=grade(row["level"]) if row["level"] else None,
            par=Par.of(row["par"], row["is_par"]),
            line_on_show=row["line_on_show"],
        )

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def variant(self) -> Variant:
        return self.position.variant

    @property
    def aids(self) -> Aids:
        return aids_for(self.kind, self.preferences, self.take_back)

    @property
    def autoplay(self) -> bool:
        return self.preferences.autoplay or self.kind is Kind.LESSON

    @property
    def is_coached(self) -> bool:
        return self.preferences.coach and self.kind is Kind.PRACTICE

    @property
    def opens_in_public(self) -> bool:
        return self.preferences.public and self.kind is Kind.PRACTICE

    @property
    def is_open(self) -> bool:
        return self.state is State.OPEN

    @property
    def has_moved(self) -> bool:
        return bool(self.history.turns or self.history.undone)

    @property
    def can_be_reviewed(self) -> bool:
        is_past = self.day is not None and not self.is_today
        return self.kind is not Kind.LESSON and (self.position.is_won or not self.is_open or is_past)

    def check_open(self) -> None:
        if not self.is_open:
            raise Refused("That game is over. Start another with /play.")

    def check_in_play(self) -> None:
        self.check_open()
        if self.position.is_won:
            raise Refused("Every card is home. Restart to try for fewer moves.")

    def check_consent(self, agreed: bool) -> None:
        if self.is_today and not self.aided and not agreed:
            raise WouldCountAsHelp


def aids_for(kind: Kind, preferences: Preferences, take_back: bool) -> Aids:
    if kind is Kind.LESSON:
        return Aids()  # the lessons' words assume these
    return Aids(preferences.auto_collect, preferences.auto_complete, take_back)


def cards_of(history: History) -> Cards:
    return Cards(
        str(history.dealt), str(history.position), write_turns(history.played), write_turns(history.undone)
    )


class StaleBoard(Exception):
    """The game has moved on since that board was drawn."""

    def __init__(self, game: Game) -> None:
        self.game = game


class NotYourGame(Exception):
    """Holds the deal only if the game has been shown in public."""

    def __init__(self, public_deal: tuple[Variant, int] | None) -> None:
        self.public_deal = public_deal


class WouldReplace(Exception):
    """A new game would end one in which the player has moved."""

    def __init__(self, game: Game) -> None:
        self.game = game
