"""What the Journey registers with the core."""

from typing import NoReturn

from bastion.core.boards import show
from bastion.core.context import Context
from bastion.core.feature import Feature
from bastion.core.game import Game, Mode
from bastion.core.refusals import Refusal
from bastion.engine.levels import LAST_LEVEL, level
from bastion.features.journey.free import LEVEL
from bastion.features.journey.judged import JUDGED_LEVEL
from bastion.features.journey.levels import open_level
from bastion.features.journey.progress import on_event, progress_of
from bastion.features.journey.refusals import TutorialGone
from data import journey
from data.games import StoredGame


class _OldLessonMode(Mode[None]):
    """A database may hold games of the tutorial that the Journey replaced. Each leads to the next level."""

    name = "lesson"

    async def read_state(self, context: Context, stored: StoredGame) -> NoReturn:
        raise TutorialGone

    async def about(self, context: Context, game: Game[None]) -> NoReturn:
        raise TutorialGone

    async def advise(self, context: Context, game: Game[None], *, rewind: bool) -> NoReturn:
        raise TutorialGone


async def _to_the_next_level(context: Context, gone: TutorialGone) -> Refusal:
    progress = await progress_of(context.db, context.player.id)
    game = await open_level(context, level(progress.next_level or LAST_LEVEL), progress)
    return Refusal(gone.code, board=await show(context, game))


JOURNEY = Feature(
    export=journey.EXPORT,
    listeners=[on_event],
    modes=[JUDGED_LEVEL, LEVEL, _OldLessonMode()],
    redirects={TutorialGone: _to_the_next_level},
)
