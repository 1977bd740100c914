"""Opening a day's deal."""

from dataclasses import dataclass
from datetime import date

from bastion.core import new_games, store
from bastion.core.boards import show
from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.days import check_playable
from bastion.core.game import Game
from bastion.core.limits import NEW_GAMES
from bastion.core.views import Board, BoardId
from bastion.engine.deals import deal
from bastion.engine.rules import Variant
from bastion.features.daily.mode import DAILY, PAST_DAILY, DailyState
from bastion.features.practice.events import HelpTaken
from bastion.features.practice.mode import SLOT
from bastion.features.rankings.events import DayBegun
from bastion.features.rankings.slots import daily_slot
from bastion.services.registry import services
from data import games, practice
from data.database import Session
from data.games import NewGame


@dataclass(frozen=True)
class OpenDaily(Command[Board]):
    day: date | None = None  # None is today

    async def run(self, context: Context) -> Board:
        day = self.day or context.today
        check_playable(day, context.today, command="daily")
        return await show(context, await open_daily(context, day))


async def open_daily(context: Context, day: date) -> Game[DailyState]:
    """Return the player's one game of that day."""
    if game := await new_games.resume(context, daily_slot(day)):
        # One that was opened where its day had ended becomes ranked where it has not.
        is_promoted = game.mode is PAST_DAILY and game.state.ends_at
        return await new_games.change_mode(context, game, DAILY) if is_promoted else game
    context.spend(NEW_GAMES)
    player_id, shared, ticket = context.player.id, services(context), await context.enter()
    if await shared.calendar.stored(day) is None:
        await context.announce_wait()
    number, variant = (await shared.calendar.deal_of(day, player_id)).deal, Variant.BASTION
    mode = DAILY if await context.end_of(day) else PAST_DAILY
    if mode is PAST_DAILY:  # a day that the bot slept through has no par yet
        shared.book.prove_par_later(variant, number)
    async with context.change_unless_deleted(ticket) as change:
        if doubled := await games.in_slot(change.db, player_id, daily_slot(day)):
            board = BoardId(doubled.id)
        else:
            # While the date is open anywhere, an unranked game of it can still become a ranked one.
            if context.is_still_open(day) and await has_rehearsed(change.db, player_id, number):
                await change.publish(HelpTaken(player_id, variant, number))
            new = NewGame(mode.name, variant, daily_slot(day), number, day)
            board = await new_games.create_game(change, context, new, deal(number))
            await change.publish(DayBegun(player_id, day))
    return await store.load(context, board)


async def has_rehearsed(db: Session, player_id: int, deal: int) -> bool:
    return await practice.has_met(db, player_id, Variant.BASTION, deal, SLOT)
