"""Laying out a new game."""

from dataclasses import replace
from datetime import date

from bastion.engine.deals import deal
from bastion.engine.difficulty import Difficulty
from bastion.engine.history import History
from bastion.engine.position import Position, Variant
from bastion.engine.puzzles import Puzzle
from bastion.play.changes import Change
from bastion.play.events import DayBegun, GameChanged
from bastion.play.games import store
from bastion.play.games.game import Game, cards_of
from bastion.play.games.showing import show
from bastion.play.limits import NEW_GAMES
from bastion.play.modes.daily import DAILY, PAST_DAILY, slot_of
from bastion.play.modes.mode import Mode
from bastion.play.modes.registry import MODES
from bastion.play.players.preferences import preferences_of
from bastion.play.servers import fair_play
from bastion.play.solving import searches
from bastion.play.views.board import Board, BoardId
from bastion.play.visit import Visit
from data import advice, games
from data.games import NewGame


async def lay_out(change: Change, visit: Visit, new: NewGame, dealt: Position) -> BoardId:
    """The new game is the one at hand."""
    player_id, mode = visit.player.id, MODES[new.kind]
    history = History.begin(dealt, mode.aids(await preferences_of(change.db, player_id), new.take_back))
    game_id = await games.add(change.db, player_id, new, cards_of(history), visit.now)
    await store.hand_over(change, visit, game_id, mode)
    await change.publish(GameChanged(player_id, game_id, 0))
    return BoardId(game_id)


async def set_puzzle(
    change: Change, visit: Visit, mode: Mode, slot: str, puzzles: str, memo: str, day: date | None = None
) -> BoardId:
    """Or the one that is in that slot already, as after a doubled click."""
    if doubled := await games.in_slot(change.db, visit.player.id, slot):
        await store.hand_over(change, visit, doubled.id, mode)
        return BoardId(doubled.id)
    start = Puzzle.read(puzzles.partition("\n")[0]).position
    new = NewGame(mode.name, start.variant, slot, day=day, memo=memo, puzzles=puzzles)
    return await lay_out(change, visit, new, start)


async def first_look(visit: Visit, board: BoardId) -> Board:
    return await show(visit, await store.load(visit, board))


async def resume(visit: Visit, slot: str) -> Game | None:
    game = await store.find(visit, games.in_slot(visit.db, visit.player.id, slot))
    return game and await store.take_in_hand(visit, game)


async def resume_day(visit: Visit, slot: str, ranked: Mode) -> Game | None:
    """One that was opened where its day had ended becomes ranked where it has not, unless it is over."""
    game = await resume(visit, slot)
    if game and game.is_today and game.mode is not ranked and (game.deal or not game.position.is_won):
        await games.set_kind(visit.db, game.id, ranked.name)
        return replace(game, mode=ranked)
    return game


async def random_deal(visit: Visit, variant: Variant, difficulty: Difficulty | None) -> int:
    preferences = await preferences_of(visit.db, visit.player.id)
    if number := await visit.house.deals.take(
        visit.player.id, variant, difficulty, winnable=preferences.winnable
    ):
        return number
    await visit.warn_of_wait(in_public=preferences.public)
    survey = await visit.search(searches.random_deal, variant, difficulty, preferences.winnable)
    await visit.house.book.add(variant, survey)
    return survey.deal


async def rate(visit: Visit, variant: Variant, number: int) -> None:
    """A deal asked for by number is dealt without its difficulty, rather than wait behind others' hints."""
    if await visit.house.book.stored(variant, number) is None:
        await visit.warn_of_wait(in_public=(await preferences_of(visit.db, visit.player.id)).public)
        async with visit.if_there_is_time(seconds=2):
            await visit.house.book.surveyed(visit.player.id, variant, number)


async def open_daily(visit: Visit, day: date) -> Game:
    """The player's one game of that day."""
    if game := await resume_day(visit, slot_of(day), DAILY):
        return game
    visit.spend(NEW_GAMES)
    player_id, calendar, ticket = visit.player.id, visit.house.calendar, await visit.enter()
    if await calendar.stored(day) is None:
        await visit.warn_of_wait()
    number, variant = (await calendar.deal_of(day)).deal, Variant.BASTION
    mode = DAILY if await visit.end_of(day) else PAST_DAILY
    if mode is PAST_DAILY:  # a day that the bot slept through has no par yet
        visit.house.book.prove_par_later(variant, number)
    async with visit.change_unless_deleted(ticket) as change:
        if doubled := await games.in_slot(change.db, player_id, slot_of(day)):
            board = BoardId(doubled.id)
        else:
            is_first = not await games.has_dealt(change.db, player_id)
            # While the date is open anywhere, an unranked game of it can still become a ranked one.
            if calendar.is_still_open(day) and await fair_play.has_rehearsed(change.db, player_id, number):
                await advice.add_help(change.db, player_id, variant, number)  # a rehearsal is help
            new = NewGame(mode.name, variant, slot_of(day), number, day, is_first=is_first)
            board = await lay_out(change, visit, new, deal(number))
            await change.publish(DayBegun(player_id, day))
    return await store.load(visit, board)
