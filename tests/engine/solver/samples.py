"""Positions to solve, and slow but plain answers to check against."""

import csv
import random
from pathlib import Path

from bastion import Card, Position, Suit, deal
from bastion.engine.aids import collect

with (Path(__file__).parents[2] / "reference" / "deals.csv").open() as file:
    REFERENCE = list(csv.DictReader(file))
PARS = {int(row["deal"]): int(row["bastion_par"]) for row in REFERENCE if row["bastion_par"]}


def wander(number, game, moves):
    """The positions of a random game. Nothing is collected, so some have cards that could go home."""
    chance = random.Random(number)
    positions = [deal(number, game)]
    while len(positions) <= moves and (legal := positions[-1].legal_moves()):
        positions.append(positions[-1].play(chance.choice(legal)))
    return positions


def endgame(seed, game, ranks):
    """The highest few ranks of each suit, with no place free at first."""
    cards = [Card.of(rank, suit) for suit in Suit for rank in range(14 - ranks, 14)]
    chance = random.Random(seed)
    chance.shuffle(cards)
    cells = [cards.pop(), cards.pop()] if game == "bastion" else []
    # The lowest cards go at the bottom, or most of these would win themselves.
    cards.sort(key=lambda card: card.rank + chance.randrange(3))
    return Position(tuple(tuple(cards[at::10]) for at in range(10)), tuple(cells), (13 - ranks,) * 4)


def shape(position):
    return frozenset(position.columns), frozenset(position.cells)


def par_by_brute_force(position, limit):
    """Par, None if the game is lost, or "too big". Breadth first, straight from the rules."""
    layer, moves = [collect(position)[0]], 0
    seen = {shape(layer[0])}
    while layer:
        if any(here.is_won for here in layer):
            return moves
        following = []
        for here in layer:
            for move in here.legal_moves():
                there = collect(here.with_card_moved(*move))[0]
                if shape(there) not in seen:
                    seen.add(shape(there))
                    following.append(there)
            if len(seen) > limit:
                return "too big"
        layer, moves = following, moves + 1
    return None
