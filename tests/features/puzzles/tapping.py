"""Solving puzzles by their buttons."""

from bastion.engine.aids import collect
from bastion.engine.puzzles import Puzzle


def puzzles_of(world, person):
    query = "SELECT puzzles FROM games JOIN players ON last_game = games.id WHERE players.id = ?"
    return [Puzzle.read(line) for line in world.sql(query, person.id)[0][0].split("\n")]


async def tap_out(person, board, puzzle):
    position = puzzle.position
    for move in puzzle.solution():
        await person.click(board, move.card.label)
        target = position.top(move.to)
        await person.click(board, target.label if target else f"({move.to})")
        position = collect(position.play(move))[0]
