"""The faces of cards, and empty places, in full colour."""

from functools import lru_cache

from PIL import Image

from bastion.engine.cards import ACE, Card, Suit
from renderer.emblems import JACK, court, pip
from renderer.layout import CARD_HEIGHT, CARD_RADIUS, CARD_WIDTH
from renderer.stencils import paint, rounded, words
from renderer.themes import Colour, Colours, mix

CENTRE = (CARD_WIDTH / 2, CARD_HEIGHT / 2)
_INDEX_Y = 20
_EMBLEM = (CARD_WIDTH / 2, 66)


def blank_card(colours: Colours) -> Image.Image:
    face = Image.new("RGBA", (CARD_WIDTH, CARD_HEIGHT))
    paint(face, rounded(CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS), colours.paper, CENTRE)
    return face


def card_face(card: Card, colours: Colours, *, goes_next: bool = False) -> Image.Image:
    """Draw a card. The one that goes home next is printed in reverse, which shows without colour too."""
    face = blank_card(colours)
    ink, paper = colours.suits[card.suit], colours.paper
    if goes_next:
        paint(face, rounded(CARD_WIDTH - 4, CARD_HEIGHT - 4, CARD_RADIUS - 2), ink, CENTRE)
        ink, paper = paper, ink
    paint(face, _rank(card.rank_label), ink, (4 if card.rank == 10 else 6, _INDEX_Y), "lm")
    paint(face, pip(card.suit, 26, 28), ink, (CARD_WIDTH - 4, _INDEX_Y), "rm")
    if card.rank >= JACK:
        paint(face, court(card.rank, 50, 43), ink, _EMBLEM)
        paint(face, pip(card.suit, 18, 19), paper, (_EMBLEM[0], 66 if card.rank == JACK else 75))
    else:
        paint(face, pip(card.suit, *((40, 42) if card.rank == ACE else (36, 38))), ink, _EMBLEM)
    return face


def folded_face(first: Card, last: Card, colours: Colours) -> Image.Image:
    """Draw the middle of a run: the edges of a few cards, and the ranks that they span."""
    face = blank_card(colours)
    edge = mix(colours.paper, colours.shadow, 0.5)
    for y in (3, 7):
        paint(
            face,
            rounded(CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS, 1).crop((0, 0, CARD_WIDTH, 6)),
            edge,
            (0, y),
            "lt",
        )
    span = words(f"{first.rank_label}–{last.rank_label}", 30, CARD_WIDTH - 8)
    paint(face, span, colours.suits[first.suit], (CARD_WIDTH / 2, 22))
    return face


def empty_place(colours: Colours, ground: Colour, suit: Suit | None = None) -> Image.Image:
    """Draw an empty place. A foundation's shows the Ace that it waits for."""
    face = Image.new("RGBA", (CARD_WIDTH, CARD_HEIGHT))
    line = mix(ground, colours.chalk, 1 / 3)
    paint(face, rounded(CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS), mix(ground, colours.shadow, 1 / 3), CENTRE)
    paint(face, rounded(CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS, 3), line, CENTRE)
    if suit is not None:
        paint(face, words("A", 34), line, (CARD_WIDTH / 2, 24))
        paint(face, pip(suit, 36, 38), line, (CARD_WIDTH / 2, 63))
    return face


@lru_cache(maxsize=13)
def _rank(label: str) -> Image.Image:
    # A ten is narrowed rather than shrunk, to stay as tall as the rest.
    return words(label, 40, 33)
