"""Seeing the home screen."""

from contextlib import suppress

from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.player import Player
from bastion.core.preferences import preferences_of
from bastion.core.refusals import Busy
from bastion.features.home.views import Destination, Home
from bastion.features.journey.progress import progress_of
from bastion.features.practice.mode import SLOT
from bastion.features.puzzles.judging import read_puzzle
from bastion.features.puzzles.mini import mini_of
from bastion.features.puzzles.records import week_of
from bastion.features.rankings.commands.leaderboards import SeeMyDay
from bastion.features.rankings.slots import daily_slot
from data import games


class SeeHome(Command[Home]):
    """Say how the player's day stands, and what to do next. It changes no game."""

    async def run(self, context: Context) -> Home:
        today, day = context.today, await SeeMyDay().run(context)
        week, unfinished = await week_of(context.db, context.player.id, today), await _unfinished(context)
        progress = await progress_of(context.db, context.player.id)
        after_the_mini = unfinished or (Destination.JOURNEY if progress.next_level else Destination.PLAY)
        return Home(
            today=today,
            mini_moves=await _mini_moves(context),
            week=week,
            streak=day.streak,
            solved_here=day.solved_here,
            progress=progress,
            unfinished=unfinished,
            next_thing=Destination.MINI if week[today] is None else after_the_mini,
            destinations=_destinations(context.player),
            preferences=await preferences_of(context.db, context.player.id),
        )


async def _mini_moves(context: Context) -> int | None:
    with suppress(Busy):  # a busy solver must not shut the player out of everything else
        return read_puzzle(await mini_of(context, context.today)).par
    return None


async def _unfinished(context: Context) -> Destination | None:
    """Find a whole game that is begun and not won. Today's full deal comes first, since it ends tonight."""
    for destination, slot in ((Destination.FULL_DEAL, daily_slot(context.today)), (Destination.PLAY, SLOT)):
        game = await games.in_slot(context.db, context.player.id, slot)
        if game and game.has_moved and game.best_moves is None:
            return destination
    return None


def _destinations(player: Player) -> tuple[Destination, ...]:
    is_in_a_server = player.server_id is not None
    usable = {
        Destination.RESULTS: is_in_a_server,
        Destination.TOGETHER: is_in_a_server,
        Destination.SETUP: is_in_a_server and player.is_admin,
    }
    return tuple(each for each in Destination if usable.get(each, True))
