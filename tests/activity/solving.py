"""Solving the puzzle that is on the table."""

from bastion.engine.puzzles import Puzzle


async def in_hand(venue, app):
    board = await venue.board()
    (stored,) = await app.db.row("SELECT puzzles FROM games WHERE id = $1", (board.id.game_id,))
    return Puzzle.read(stored.split("\n")[getattr(board.about, "puzzle", 1) - 1]), board.position


async def solve(guest, venue, app):
    title = guest.scene["title"]
    while guest.scene["state"] == "playing" and guest.scene["title"] == title:
        puzzle, position = await in_hand(venue, app)
        await guest.play([puzzle.right_move(position)])
