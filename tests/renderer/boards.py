"""Positions to draw, and a way to open what was drawn."""

import random
from functools import cache
from io import BytesIO

from hypothesis import strategies as st
from PIL import Image

import bastion
from bastion import Card, Move, Place, Position
from bastion.engine.cards import DECK
from renderer import Marks

card, move = Card.parse, Move.parse

WON = Position.parse("- " * 12)
ENDGAME = Position.parse("JHKH QH - - QSKS - - - - - - -")
OPEN = Position.parse(
    "QDJS8S3HJH QC6H4S8H KCQS5D7H 3C6DQH9S3D 4C7STC5H9H 2C9C9D2S8D "
    "KDTDKS3SKH 5CJC7CTS7D4D8C6S - 5SJD6C4H2HTH 2D -"
)
_HEARTS = "AH2H3H4H5H6H7H8H9HTHJHQHKH"
_OTHERS = "KC3DJD7D4CKSQSJSTS9S 2D4D6D8DTD 3C5C6C7C QC8CJC 7S6S5S4S3S2S TCKD 9D - AS"
LONGEST_FORTRESS = Position.parse(f"9C5D2C8SQD{_HEARTS} {_OTHERS}")
LONGEST_BASTION = Position.parse(f"9C5D2C8S{_HEARTS} {_OTHERS} QD -")


def opened(file):
    return Image.open(BytesIO(file))


def played(position, line):
    frames = [(position, Marks())]
    for step in line:
        origin = position.place_of(step.card)
        position = position.play(step)
        frames.append((position, Marks(step.card, origin)))
    return frames


@cache
def won_game(number=2):
    position = bastion.deal(number)
    return played(position, bastion.solve(position, effort="quick").moves)


def wandering(number, variant="bastion", length=40):
    """Random legal moves, none of them home, so the board stays full."""
    chance, position, line = random.Random(number), bastion.deal(number, variant), []
    while len(line) < length and (moves := [m for m in position.legal_moves() if not m.goes_home]):
        line.append(chance.choice(moves))
        position = position.play(line[-1])
    return played(bastion.deal(number, variant), line)


@st.composite
def positions(draw):
    """Any arrangement of the cards, whether or not play could reach it."""
    foundations = draw(st.tuples(*[st.integers(0, 13)] * 4))
    chance = random.Random(draw(st.integers(0, 9999)))
    cards = [c for c in DECK if c.rank > foundations[c.suit]]
    chance.shuffle(cards)
    cells = tuple(
        cards.pop() if cards and chance.random() < 0.5 else None for _ in range(chance.choice((0, 2)))
    )
    cuts = [0, *sorted(chance.randint(0, len(cards)) for _ in range(9)), len(cards)]
    return Position(tuple(tuple(cards[cuts[at] : cuts[at + 1]]) for at in range(10)), cells, foundations)


@st.composite
def marked_positions(draw):
    position = draw(positions())
    cards, places = st.sampled_from(DECK), st.sampled_from((*position.places, Place.HOME))
    fields = (cards, places, st.builds(Move, cards, places), cards)
    return position, Marks(*(draw(st.none() | field) for field in fields))
