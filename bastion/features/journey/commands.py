"""Opening and skipping levels, going back to a mistake, and seeing the map."""

from dataclasses import dataclass, replace
from functools import cache

from bastion.core import store
from bastion.core.boards import show
from bastion.core.command import Command, GameCommand
from bastion.core.context import Context
from bastion.core.game import AnyGame
from bastion.core.limits import HINTS
from bastion.core.preferences import preferences_of
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Board
from bastion.engine.levels import CHAPTERS, LAST_LEVEL, chapter_of, example, level, levels_in
from bastion.engine.puzzles import Reason, explain
from bastion.features.journey.free import LEVEL, offers_mistake, with_help
from bastion.features.journey.judged import JUDGED_LEVEL
from bastion.features.journey.levels import open_level, slot_of
from bastion.features.journey.mistakes import first_mistake
from bastion.features.journey.progress import progress_of
from bastion.features.journey.refusals import JourneyRefusal
from bastion.features.journey.views import Map, Opening, Progress
from data import games, journey

_MOVES_IN_AN_OPENING = 4


@dataclass(frozen=True)
class SeeMap(Command[Map]):
    chapter: int | None = None  # None is that of the next level

    async def run(self, context: Context) -> Map:
        if self.chapter not in (None, *CHAPTERS):
            raise Refusal(RefusalCode.NO_SUCH_THING)
        progress = await progress_of(context.db, context.player.id)
        chapter = self.chapter or chapter_of(progress.next_level or LAST_LEVEL)
        return Map(progress, chapter, await preferences_of(context.db, context.player.id))


@dataclass(frozen=True)
class SeeOpening(Command[Opening]):
    chapter: int

    async def run(self, context: Context) -> Opening:
        if self.chapter not in CHAPTERS[1:]:
            raise Refusal(RefusalCode.NO_SUCH_THING)
        preferences = await preferences_of(context.db, context.player.id)
        progress = await progress_of(context.db, context.player.id)
        first_open = next(filter(progress.is_open, levels_in(self.chapter)))
        return Opening(self.chapter, _example_steps(self.chapter), first_open, preferences)


@dataclass(frozen=True)
class OpenLevel(Command[Board]):
    number: int

    async def run(self, context: Context) -> Board:
        progress = await _progress_if_open(context, self.number)
        return await show(context, await open_level(context, level(self.number), progress))


@dataclass(frozen=True)
class GoOn(Command[Board | Opening | Map]):
    """Open a level, after its chapter's opening if that is new. With no level left to win, show the map."""

    number: int | None = None  # None is the next

    async def run(self, context: Context) -> Board | Opening | Map:
        db, player_id = context.db, context.player.id
        number = (await progress_of(db, player_id)).next_level if self.number is None else self.number
        if number is None:
            return await SeeMap().run(context)
        progress, chapter = await _progress_if_open(context, number), chapter_of(number)
        begins_a_chapter = chapter > 1 and number == levels_in(chapter)[0]
        if begins_a_chapter and not await store.find(context, games.in_slot(db, player_id, slot_of(number))):
            return await SeeOpening(chapter).run(context)
        return await show(context, await open_level(context, level(number), progress))


class SkipLevel(GameCommand[Board | Opening | Map]):
    """Pass over a level after a real try. A chapter that was jumped to opens only by a win."""

    async def apply(self, context: Context, game: AnyGame) -> Board | Opening | Map:
        if game.mode not in (LEVEL, JUDGED_LEVEL):
            raise Refusal(RefusalCode.NOT_IN_THIS_GAME)
        if not (game.state.has_tried and game.state.is_reached):
            raise Refusal(JourneyRefusal.TRY_FIRST)
        number = game.state.number
        async with context.change() as change:
            await journey.keep_best(change.db, context.player.id, number, 0)
        return await (GoOn(number + 1) if number < LAST_LEVEL else SeeMap()).run(context)


class RewindToPar(GameCommand[Board]):
    """Go back to just before the move that cost par, and say why it did. Redo can bring it all back."""

    async def apply(self, context: Context, game: AnyGame) -> Board:
        if game.mode is not LEVEL or not offers_mistake(game):
            raise Refusal(RefusalCode.NOT_IN_THIS_GAME)
        context.spend(HINTS)
        await context.announce_wait()
        history, steps = game.history, game.history.steps()
        turn, mistake = await first_mistake(context, steps, game.state.par)
        for _ in steps[turn:]:
            history = history.undo()
        rewound = replace(with_help(game), history=history, hints=game.hints + 1)
        return await show(context, await store.save(context, rewound.with_state(mistake=mistake)))


async def _progress_if_open(context: Context, number: int) -> Progress:
    if not 1 <= number <= LAST_LEVEL:
        raise Refusal(RefusalCode.NO_SUCH_THING)
    progress = await progress_of(context.db, context.player.id)
    if not progress.is_open(number):
        last = levels_in(chapter_of(number))[-1]
        raise Refusal(JourneyRefusal.LEVEL_CLOSED, number=number, before=number - 1, last=last)
    return progress


@cache
def _example_steps(chapter: int) -> tuple[Reason, ...]:
    return tuple(explain(*example(chapter))[:_MOVES_IN_AN_OPENING])
