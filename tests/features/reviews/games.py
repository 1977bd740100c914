"""Games with mistakes in them."""

import random

import bastion
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.moves import count_moves
from tests.club import line_of


def par_of(position):
    """None if the position cannot be won."""
    solution = bastion.solve(position, "shortest")
    assert solution.is_shortest or solution.verdict == "impossible"
    return count_moves(solution.moves) if solution.is_shortest else None


def careless_game(deal, seed, aids=Aids(), game="bastion", turns=60):  # noqa: B008
    """Every third move is any move at all. The game ends when it is won or lost."""
    history, chance = History.begin(bastion.deal(deal, game), aids), random.Random(seed)
    while history.turns < turns and (line := bastion.solve(history.position, "short").moves):
        is_careless = history.turns % 3 == 2
        history = history.play(
            [chance.choice(history.position.legal_moves()) if is_careless else line[0]], aids
        )
    return history


def typed(history):
    return " ".join(str(turn.moves[0]) for turn in history.attempt[1:])


async def win_slowly(player, deal, detours):
    """Win with that many mistakes, typing the moves in lists that are short enough."""
    board, moves = await player.deal(deal), line_of(deal, detours=detours).split()
    moves = [move for move in moves if not move.endswith("home")]
    for at in range(0, len(moves), 100):
        board = await player.move(" ".join(moves[at : at + 100]))
    return board
