"""Playing a puzzle's board with the answers in hand."""

from functools import cache

from bastion.core.commands.moves import MakeMoves
from bastion.engine import puzzles
from bastion.engine.puzzles import Puzzle
from bastion.engine.puzzles.reasons import distinct_moves
from bastion.features.puzzles.commands import OpenMini
from bastion.features.puzzles.views import AboutWarmUp


@cache
def by_number():
    return dict(puzzles.starter())


async def open_mini(guest, day=None):
    """Open a Mini at the door, as one who skips the warm-up."""
    return await guest(OpenMini(day, skips_warm_up=True))


async def slash_mini(person, **options):
    """Type /mini in SimCord, and skip the warm-up if it is offered."""
    return await skip_warm_up(person, await person.slash("mini", **options))


async def skip_warm_up(person, shown):
    return await person.click(shown, "Skip") if "Skip" in shown.buttons else shown


async def _past_the_warm_up(guest, board):
    return await open_mini(guest, board.about.leads_to) if isinstance(board.about, AboutWarmUp) else board


async def puzzle_on(guest, board):
    ((stored,),) = await guest.club.sql("SELECT puzzles FROM games WHERE id = $1", board.id.game_id)
    return Puzzle.read(stored.split("\n")[getattr(board.about, "puzzle", 1) - 1])


def wrong_moves(puzzle, position):
    return [move for move in position.legal_moves() if not puzzle.is_right(position, move)]


def distinct_wrong_moves(puzzle, position):
    """Each of these is a miss of its own."""
    moves = (move for _, card in position.tops() for move in distinct_moves(position, card))
    return [move for move in moves if not puzzle.is_right(position, move)]


async def play_right(guest, board):
    board = await _past_the_warm_up(guest, board)
    move = (await puzzle_on(guest, board)).right_move(board.position)
    return await guest(MakeMoves(board.id, str(move)))


async def miss(guest, board):
    """Make a wrong move that has not been tried on this step, or right ones until a step has one."""
    board = await _past_the_warm_up(guest, board)
    tried = board.about.steps.misses[board.about.steps.done]
    moves = distinct_wrong_moves(await puzzle_on(guest, board), board.position)[tried:]
    if not moves:
        return await miss(guest, await play_right(guest, board))
    return await guest(MakeMoves(board.id, str(moves[0])))


async def solve(guest, board, misses=0):
    board = await _past_the_warm_up(guest, board)
    for _ in range(misses):
        board = await miss(guest, board)
    for _ in range(len(board.about.steps.misses) - board.about.steps.done):
        board = await play_right(guest, board)
    return board
