"""Lines that lose a deal."""

import bastion
from bastion.engine.aids import collect
from bastion.words.moves import move_words
from tests.world import solution


def losing_line(deal, more=2):
    """Good moves, one that loses the game, and a few after it. Also the words for the losing one."""
    position, line = bastion.deal(deal), []
    for good in solution(deal):
        for bad in position.legal_moves() if not good.goes_home and len(line) > 1 else []:
            after, tail = collect(position.play(bad))[0], []
            if bastion.solve(after).verdict == "impossible":
                while len(tail) < more and after.legal_moves():
                    tail.append(after.legal_moves()[-1])
                    after = collect(after.play(tail[-1]))[0]
                if len(tail) == more:
                    number = sum(not move.goes_home for move in line) + 1
                    return " ".join(map(str, [*line, bad, *tail])), number, move_words(position, bad)
        position, line = position.play(good), [*line, good]
    raise AssertionError("no move loses this deal")
