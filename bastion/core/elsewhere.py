"""Sending a tapped card on to the next place that it could have gone."""

from bastion.core.game import AnyGame
from bastion.core.views import Elsewhere
from bastion.engine.moves import count_moves
from bastion.engine.puzzles.reasons import are_alike, distinct_moves


def elsewhere_in(game: AnyGame) -> Elsewhere | None:
    """Return the move that could replace the last one, if Autoplay had other places to choose from."""
    history = game.history
    if not game.autoplay or history.at_start or history.undone or game.ending:
        return None
    played, *followed = history.played[-1].moves
    if count_moves(followed):  # a run of cards
        return None
    before = history.undo().position
    moves = distinct_moves(before, played.card)
    # Auto-collect would undo any other choice for a card that can go home.
    if len(moves) < 2 or (moves[0].goes_home and game.aids.collects):
        return None
    for at, move in enumerate(moves):
        if move == played or (not (move.goes_home or played.goes_home) and are_alike(before, move, played)):
            return Elsewhere(before, moves[(at + 1) % len(moves)])
    return None
