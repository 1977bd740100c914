"""Known moves of one deal, for tests of playing together."""

from functools import cache
from itertools import cycle

import bastion
from bastion.core.commands.moves import MakeMoves
from bastion.engine.aids import collect
from bastion.engine.puzzles.reasons import distinct_moves
from bastion.engine.solver import Verdict, solve
from bastion.features.together.commands import StartTogether
from tests.club import CHANNEL, Guest

DEAL = 1
DEAL_WITH_TRAPS = 6  # four of its opening moves lose


@cache
def winning_moves(deal=DEAL):
    return [str(move) for move in solve(collect(bastion.deal(deal))[0], "short").moves if not move.goes_home]


def moves_that(verdict, position):
    return (str(move) for move in position.legal_moves() if solve(position.play(move)).verdict is verdict)


def losing_moves(position):
    """List moves that lose, no two of them alike."""
    moves = (move for _, card in position.tops() for move in distinct_moves(position, card))
    return [str(move) for move in moves if solve(position.play(move)).verdict is Verdict.IMPOSSIBLE]


def losing_move(position):
    return losing_moves(position)[0]


def start(deal=DEAL, channel=CHANNEL):
    return StartTogether("en", channel, deal=deal)


async def take_turns(players, board, moves):
    for player, move in zip(cycle(players), moves):
        board = await player(MakeMoves(board.id, move))
    return board


async def post_board(person, **options):
    """Type /together in SimCord, and return the board that the bot then sends."""
    await person.slash("together", **options)
    return person.world.posts(person.channel)[-1]


def named(club, *names):
    return [Guest(club, club.guest().player._replace(name=name)) for name in names]
