"""Opening a lesson."""

from dataclasses import dataclass

from bastion.core import new_games
from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.limits import NEW_GAMES
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Board
from bastion.features.lessons.mode import LESSON, PATHS
from data.games import NewGame


@dataclass(frozen=True)
class OpenLesson(Command[Board]):
    number: int = 1

    async def run(self, context: Context) -> Board:
        if not 1 <= self.number <= len(PATHS):
            raise Refusal(RefusalCode.NO_SUCH_THING)
        context.spend(NEW_GAMES)
        start = PATHS[self.number - 1].start
        async with context.change_unless_deleted(await context.enter()) as change:
            new = NewGame(LESSON.name, start.variant, memo=str(self.number))
            board_id = await new_games.create_game(change, context, new, start)
        return await new_games.show_new_game(context, board_id)
