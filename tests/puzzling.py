"""Playing a puzzle's board with the answers in hand."""

from functools import cache

from bastion.core.commands.moves import MakeMoves
from bastion.engine import puzzles
from bastion.engine.puzzles import Puzzle


@cache
def by_number():
    return dict(puzzles.starter())


async def puzzle_on(guest, board):
    ((stored,),) = await guest.club.sql("SELECT puzzles FROM games WHERE id = $1", board.id.game_id)
    return Puzzle.read(stored.split("\n")[getattr(board.about, "puzzle", 1) - 1])


def wrong_moves(puzzle, position):
    return [move for move in position.legal_moves() if not puzzle.is_right(position, move)]


async def play_right(guest, board):
    move = (await puzzle_on(guest, board)).right_move(board.position)
    return await guest(MakeMoves(board.id, str(move)))


async def miss(guest, board):
    move = wrong_moves(await puzzle_on(guest, board), board.position)[0]
    return await guest(MakeMoves(board.id, str(move)))


async def solve(guest, board, misses=0):
    for _ in range(misses):
        board = await miss(guest, board)
    for _ in range(len(board.about.steps.misses) - board.about.steps.done):
        board = await play_right(guest, board)
    return board
