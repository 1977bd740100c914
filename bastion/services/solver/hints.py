"""What to advise in a position: a move on a winning line, or the move that lost the game."""

from bastion.core.context import Context
from bastion.core.game import Game
from bastion.core.views import Advice, Blunder
from bastion.engine.aids import collect
from bastion.engine.history import steps_of_line
from bastion.engine.moves import Move, read_line, write_line
from bastion.engine.position import Position
from bastion.services.solver import searches
from data import advice
from data.advice import Plan


async def advise(context: Context, game: Game) -> Advice:
    position, home_first = collect(game.position)
    rest = None
    # Keeping to one line for as long as the player does is what stops hints going in circles.
    if plan := await advice.plan(context.db, game.id):
        rest = _rest_of(Position.parse(plan.position, game.variant), read_line(plan.line), position)
    if rest is None and not position.is_won:
        found = await _search(context, game, position)
        if found is None or isinstance(found, Blunder):
            return Advice(blunder=found)
        rest = found
        await advice.save_plan(context.db, game.id, Plan(str(position), write_line(rest)))
    return with_purpose(game.position, [*home_first, *(rest or ())][0])


def with_purpose(position: Position, move: Move) -> Advice:
    if move.goes_home:
        return Advice(move)
    origin, after = position.place_of(move.card), position.play(move)
    if freed := collect(after)[1]:
        return Advice(move, frees=freed[0].card)
    if after.top(origin) is None:
        return Advice(move, empties=origin)
    wanted = [card for card in after.columns[origin] if after.fits_home(card)]
    return Advice(move, digs_toward=wanted[-1] if wanted else None)


async def _search(context: Context, game: Game, position: Position) -> tuple[Move, ...] | Blunder | None:
    facts = await context.app.book.stored(game.variant, game.deal)
    if facts and facts.line and (rest := _rest_of(game.history.dealt, facts.line, position)):
        return rest
    return await context.search(searches.winning_line_or_blunder, game.history)


def _rest_of(start: Position, line: tuple[Move, ...], position: Position) -> tuple[Move, ...] | None:
    """What is left of a line once it has reached a position, or None if it never does."""
    rest: tuple[Move, ...] = ()
    for step in reversed(steps_of_line(start, line)):
        if step.position == position:
            return rest
        rest = step.moves + rest
    return None
