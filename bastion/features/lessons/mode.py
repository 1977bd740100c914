"""The tutorial: tiny positions, played on the real board."""

from typing import NamedTuple

from bastion.core.context import Context
from bastion.core.events import Event
from bastion.core.game import Game, Mode, Outcome
from bastion.core.preferences import Preferences
from bastion.core.scores import Score
from bastion.engine.aids import Aids, collect, tap
from bastion.engine.cards import Card
from bastion.engine.position import Position
from bastion.features.lessons.events import TutorialFinished
from bastion.features.lessons.views import AboutLesson
from bastion.services.registry import services
from data.games import StoredGame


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


class LessonMode(Mode[int]):
    """A lesson's state is its number."""

    name = "lesson"
    is_side_game = True

    async def read_state(self, context: Context, stored: StoredGame) -> int:
        return int(stored.memo)

    def write_state(self, state: int) -> str:
        return str(state)

    async def about(self, context: Context, game: Game[int]) -> AboutLesson:
        on_path, taps = PATHS[game.state - 1]
        for step, card in enumerate(taps):
            if on_path == game.position:
                return AboutLesson(game.state, len(PATHS), step, card)
            on_path = collect(on_path.play(tap(on_path, card)))[0]
        return AboutLesson(game.state, len(PATHS), None, None)

    async def advise(self, context: Context, game: Game[int], *, rewind: bool) -> Outcome:
        return await services(context).adviser.advise(context, game, 0, rewind=rewind)

    # The lessons' words assume the usual aids.
    def aids(self, preferences: Preferences, take_back: bool) -> Aids:
        return Aids()

    def autoplay(self, preferences: Preferences) -> bool:
        return True

    def finish(self, game: Game[int], win: Score) -> list[Event]:
        return [TutorialFinished(game.owner.id)] if game.state == len(PATHS) else []


LESSON = LessonMode()
