"""Hypothesis strategies for games in progress."""

from random import Random

from hypothesis import strategies as st

import bastion
from bastion.engine.aids import Aids
from bastion.engine.deals import LAST_DEAL
from bastion.engine.history import History

variants = st.sampled_from(bastion.Variant)
aids = st.builds(Aids, st.booleans(), st.booleans(), st.booleans())


@st.composite
def open_positions(draw):
    """Late positions, with the empty places and runs that random play from a deal seldom reaches."""
    random = Random(draw(st.integers(0, 2**32)))
    columns, pieces = [[] for _ in range(10)], []
    for suit in range(4):
        cards = [bastion.Card.of(rank, suit) for rank in range(random.randint(1, 11), 14)]
        while cards:
            length = random.randint(1, 5)
            pieces.append(cards[:length][:: random.choice([1, -1])])
            cards = cards[length:]
    random.shuffle(pieces)
    cells = [pieces.pop().pop() if len(pieces[-1]) == 1 else None for _ in range(random.choice([0, 1, 2]))]
    used = random.choice([8, 9, 10, 10])
    for at, piece in enumerate(pieces):
        columns[at % used] += piece
    words = ["".join(map(str, column)) or "-" for column in columns] + [str(card or "-") for card in cells]
    return bastion.Position.parse(" ".join(words))


starts = st.builds(bastion.deal, st.integers(1, LAST_DEAL), variants) | open_positions()


@st.composite
def histories(draw, aids=aids):
    """Every stage of one game, with a change of aids at each turn and the odd restart."""
    stages = [History.begin(draw(starts), draw(aids))]
    for _ in range(draw(st.integers(0, 25))):
        game, turn_aids = stages[-1], draw(aids)
        moves = game.position.legal_moves()
        if turn_aids.take_back:
            empty = game.position.empty_columns[:1]
            moves += [bastion.Move(card, to) for card in game.position.foundation_tops() for to in empty]
        if moves and draw(st.integers(0, 12)):
            stages.append(game.play([draw(st.sampled_from(moves))], turn_aids))
        else:
            stages.append(game.restart(turn_aids))
    return stages
