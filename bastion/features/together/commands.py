"""Starting, finding and ending a group's board. Its moves and hints are the core's own commands."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bastion.core import new_games, store
from bastion.core.boards import show
from bastion.core.bot_command import bot_command
from bastion.core.changes import Change
from bastion.core.command import AdminCommand, Command, GameCommand, Question
from bastion.core.context import Context
from bastion.core.game import AnyGame
from bastion.core.limits import Rate
from bastion.core.player import Owner
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action, Board, BoardId
from bastion.engine.deals import LAST_DEAL, deal
from bastion.engine.difficulty import Difficulty
from bastion.engine.history import History
from bastion.engine.rules import Variant
from bastion.features.practice.refusals import PracticeRefusal
from bastion.features.together import endings
from bastion.features.together.events import GroupBoardChanged
from bastion.features.together.mode import TOGETHER_MODE, check_may_take_part
from bastion.features.together.refusals import TogetherRefusal
from bastion.features.together.state import QUIET_SECONDS_TO_PUT_AWAY
from bastion.features.together.views import CHECK, KIND, SECONDS_BETWEEN_CHECKS, Result
from bastion.services import jobs, messages
from bastion.services.jobs import JobKey, Priority
from bastion.services.messages import MessageKey
from bastion.services.registry import services
from bastion.services.solver import searches
from data import games, members, together
from data.database import Session
from data.games import NewGame
from data.together import BoardKey, BoardMessage

_RATE = Rate(12, TogetherRefusal.TOO_MANY_BOARDS)


@dataclass(frozen=True)
class StartTogether(Command[Board]):
    """Return the channel's open board, or else a new one. From chat, it is posted at the bottom."""

    language: str
    channel_id: int | None = None  # at the table, the session's own channel is taken instead
    variant: Variant = Variant.BASTION
    deal: int | None = None

    async def run(self, context: Context) -> Board:
        player, shared = context.player, services(context)
        channel_id = context.seat.group_id if context.seat else self.channel_id
        if player.server_id is None or channel_id is None:
            raise Refusal(TogetherRefusal.NEEDS_A_SERVER)
        check_may_take_part(
            not await together.is_on(context.db, player.server_id),
            await members.is_hidden(context.db, player.server_id, player.id),
        )
        if self.deal is not None and not 1 <= self.deal <= LAST_DEAL:
            raise Refusal(PracticeRefusal.NO_SUCH_DEAL, last=LAST_DEAL)
        if self.deal and await shared.calendar.is_secret(self.deal):
            raise Refusal(TogetherRefusal.IS_A_DAILY)
        context.spend(_RATE)
        game = await store.find(context, games.in_slot(context.db, channel_id, KIND))
        if game is None:
            game = await store.load(context, await self._create(context, channel_id, player.server_id))
        game = await TOGETHER_MODE.enter(context, game)
        if context.seat is None:
            await _post(context, BoardKey(game.id, channel_id, player.server_id))
        return await show(context, game)

    async def _create(self, context: Context, channel_id: int, server_id: int) -> BoardId:
        shared, ticket = services(context), await context.enter()
        number = self.deal or await self._random_deal(context, channel_id, server_id)
        if not ((facts := await shared.book.stored(self.variant, number)) and facts.line):
            await context.announce_wait()
        if not (await shared.book.with_line(context.player.id, self.variant, number)).line:
            raise Refusal(TogetherRefusal.NOT_WINNABLE)
        shared.book.prove_par_later(self.variant, number)
        secrets = await shared.calendar.secret_deals()
        async with context.change_unless_deleted(ticket, key=channel_id) as change:
            if old := await games.in_slot(change.db, channel_id, KIND):
                if old.deal not in secrets:  # someone else has just begun it
                    return BoardId(old.id)
                await endings.end(change, BoardKey(old.id, channel_id, server_id), Result.ENDED)
            new, group = NewGame(KIND, self.variant, KIND, number), Owner(channel_id, server_id)
            board = await new_games.create_game(change, context, new, deal(number, self.variant), group)
            await together.add(
                change.db, board.game_id, server_id, context.player.id, self.language, context.now
            )
            await _plan_check(change, server_id, board.game_id)
        return board

    async def _random_deal(self, context: Context, channel_id: int, server_id: int) -> int:
        """Return a deal that can be won, and an easy one until the server has won a game."""
        shared = services(context)
        difficulty = None if await together.wins(context.db, server_id) else Difficulty.EASY
        if number := await shared.deal_stock.take(channel_id, self.variant, difficulty, winnable=True):
            return number
        await context.announce_wait()
        survey = await shared.workers.run(
            context.player.id, searches.random_deal, self.variant, difficulty, True
        )
        return survey.deal


async def _post(context: Context, board: BoardKey) -> None:
    async with context.change(board.channel_id) as change:
        key = MessageKey(KIND, board.server_id, board.game_id)
        naming = [context.player.id, *await together.turn_takers(change.db, board.game_id)]
        await messages.send(change, key, board.channel_id, naming, replace=True)
        await _plan_check(change, board.server_id, board.game_id)


async def _plan_check(change: Change, server_id: int, game_id: int) -> None:
    at = jobs.now_in(change) + SECONDS_BETWEEN_CHECKS
    await jobs.add(change, JobKey(CHECK, server_id, game_id), at=at, priority=Priority.OLD)


@dataclass(frozen=True)
class EndTogether(GameCommand[Board]):
    """Ask first, and then end the board for everyone."""

    agreed: bool = field(default=False, kw_only=True)
    action = Action.STOP

    async def check(self, context: Context, game: AnyGame) -> None:
        if game.mode is not TOGETHER_MODE:
            raise Refusal(RefusalCode.NOT_IN_THIS_GAME)
        if not game.state.may_end:
            raise Refusal(TogetherRefusal.NOT_THE_STARTER)
        check_may_take_part(
            is_off=False, is_hidden=game.state.board.is_hidden and not context.player.is_admin
        )
        if not self.agreed:
            go_ahead = EndTogether(BoardId(game.id), agreed=True)
            raise Question(TogetherRefusal.WOULD_END, board=await show(context, game), go_ahead=go_ahead)

    async def apply(self, context: Context, game: AnyGame) -> Board:
        async with context.change(game.owner.id) as change:
            await endings.end(
                change, BoardKey(game.id, game.owner.id, game.state.board.server_id), Result.ENDED
            )
        return await show(context, await store.load(context, BoardId(game.id)))


@bot_command
async def put_away_if_quiet(context: Context, game_id: int) -> int | None:
    """End a board that has had no move for too long. If it stays open, return when to ask again."""
    if (board := await together.open_board(context.db, game_id)) is None:
        return None
    if board.is_suspended:  # its quiet time starts again afterwards
        return context.now + QUIET_SECONDS_TO_PUT_AWAY
    if context.now < board.active_at + QUIET_SECONDS_TO_PUT_AWAY:
        return board.active_at + QUIET_SECONDS_TO_PUT_AWAY
    async with context.change(board.channel_id) as change:
        if await together.open_board(change.db, game_id) != board:  # someone has just moved
            return context.now
        await endings.end(change, BoardKey(game_id, board.channel_id, board.server_id), Result.QUIET)
    return None


@bot_command
async def draw_replay(context: Context, game_id: int, draw: Callable[[History], bytes]) -> bytes | None:
    """Have a worker draw the moves of a group's game, unless its deal has since become an open daily."""
    game, shared = await store.load(context, BoardId(game_id)), services(context)
    if await shared.calendar.is_secret(game.deal):
        return None
    return await shared.workers.run_long((KIND, game.id), draw, game.history)


@bot_command
async def list_turn_takers(context: Context, game_id: int) -> list[int]:
    return await together.turn_takers(context.db, game_id)


class SeeServerWins(Command[int]):
    async def run(self, context: Context) -> int:
        return await together.wins(context.db, context.player.server_id or 0)


async def open_boards(db: Session, server_id: int) -> list[BoardMessage]:
    """List the messages of a server's open boards, the most lately played first."""
    return await together.open_messages(db, KIND, server_id) if await together.is_on(db, server_id) else []


@dataclass(frozen=True)
class SwitchTogether(AdminCommand[None]):
    """Turn playing together on or off. While it is off, open boards are kept but take no moves."""

    is_on: bool

    async def apply(self, context: Context, server_id: int) -> None:
        async with context.change(server_id) as change:
            if self.is_on and not await together.is_on(change.db, server_id):
                await together.restart_quiet_time(change.db, server_id, context.now)
            await together.switch(change.db, server_id, self.is_on)
            await change.publish(GroupBoardChanged(server_id))


class IsTogetherOn(AdminCommand[bool]):
    async def apply(self, context: Context, server_id: int) -> bool:
        return await together.is_on(context.db, server_id)
