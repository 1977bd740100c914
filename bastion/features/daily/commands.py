"""Opening a day's deal."""

from dataclasses import dataclass
from datetime import date

from bastion.core import store
from bastion.core.boards import show
from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.days import check_playable
from bastion.core.game import Game
from bastion.core.limits import NEW_GAMES
from bastion.core.new_games import create_game, resume_day
from bastion.core.views import Board, BoardId
from bastion.engine.deals import deal
from bastion.engine.rules import Variant
from bastion.features.daily.mode import DAILY, PAST_DAILY
from bastion.features.rankings import fair_play
from bastion.features.rankings.events import DayBegun
from bastion.features.rankings.slots import daily_slot
from bastion.features.rankings.views import Contest
from data import advice, games, practice
from data.games import NewGame


@dataclass(frozen=True)
class OpenDaily(Command[Board]):
    day: date | None = None  # None is today

    async def run(self, context: Context) -> Board:
        day = self.day or context.today
        check_playable(day, context.today, Contest.DEAL)
        return await show(context, await open_daily(context, day))


async def open_daily(context: Context, day: date) -> Game:
    """The player's one game of that day."""
    if game := await resume_day(context, daily_slot(day), DAILY):
        return game
    context.spend(NEW_GAMES)
    player_id, calendar, ticket = context.player.id, context.app.calendar, await context.enter()
    if await calendar.stored(day) is None:
        await context.announce_wait()
    number, variant = (await calendar.deal_of(day)).deal, Variant.BASTION
    mode = DAILY if await context.end_of(day) else PAST_DAILY
    if mode is PAST_DAILY:  # a day that the bot slept through has no par yet
        context.app.book.prove_par_later(variant, number)
    async with context.change_unless_deleted(ticket) as change:
        if doubled := await games.in_slot(change.db, player_id, daily_slot(day)):
            board = BoardId(doubled.id)
        else:
            is_first = not await practice.has_dealt(change.db, player_id)
            # While the date is open anywhere, an unranked game of it can still become a ranked one.
            if calendar.is_still_open(day) and await fair_play.has_rehearsed(change.db, player_id, number):
                await advice.add_help(change.db, player_id, variant, number)  # a rehearsal is help
            new = NewGame(mode.name, variant, daily_slot(day), number, day, is_first=is_first)
            board = await create_game(change, context, new, deal(number))
            await change.publish(DayBegun(player_id, day))
    return await store.load(context, board)
