"""The tutorial: tiny positions, played on the real board."""

from typing import NamedTuple

from bastion.core.events import Event
from bastion.core.game import Game
from bastion.core.mode import Mode
from bastion.core.preferences import Preferences
from bastion.core.scores import Score
from bastion.engine.aids import Aids, collect, tap
from bastion.engine.cards import Card
from bastion.engine.position import Position
from bastion.features.lessons.events import TutorialFinished
from bastion.features.lessons.views import AboutLesson


class Path(NamedTuple):
    start: Position
    taps: tuple[Card, ...]


def _path(position: str, taps: str) -> Path:
    return Path(Position.parse(position), tuple(map(Card.parse, taps.split())))


PATHS = (
    _path("JHQH - KH - - - - - - - - -", "QH"),
    _path("QCQDKCKD - - - - - - - - - - -", "KD KC"),
    _path("QDKS - JSQS - - - - - - - KD -", "KS KS QS"),
    _path("QCQDTHJHQHKH - - - - - - - - - KC KD", "KH QH JH"),
)


class Lesson(Mode):
    """The memo is the lesson's number."""

    name = "lesson"
    is_side_game = True

    def about(self, game: Game) -> AboutLesson:
        number = int(game.memo)
        on_path, taps = PATHS[number - 1]
        for step, card in enumerate(taps):
            if on_path == game.position:
                return AboutLesson(number, len(PATHS), step, card)
            on_path = collect(on_path.play(tap(on_path, card)))[0]
        return AboutLesson(number, len(PATHS), None, None)

    # The lessons' words assume the usual aids.
    def aids(self, preferences: Preferences, take_back: bool) -> Aids:
        return Aids()

    def autoplay(self, preferences: Preferences) -> bool:
        return True

    def finish(self, game: Game, win: Score) -> list[Event]:
        return [TutorialFinished(game.player_id)] if int(game.memo) == len(PATHS) else []


LESSON = Lesson()
