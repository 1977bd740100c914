"""A game as an animated GIF."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from PIL import Image

from bastion.engine.cards import Card
from bastion.engine.history import History, walk
from bastion.engine.moves import Move, Place
from bastion.engine.position import Position
from renderer import sprites
from renderer.board import compose
from renderer.gif import Still, encode_gif
from renderer.layout import Layout
from renderer.marks import NO_MARKS, Marks
from renderer.themes import Theme

Frame = tuple[Position, Marks]

MOST_BYTES = 2_000_000
MOST_FRAMES = 150
# In milliseconds.
_FIRST_HOLD, _LAST_HOLD, _SLOWEST, _PLAYING_TIME, GLIDE_STEP = 1500, 3500, 700, 30_000, 40
_GLIDE = (0.12, 0.38, 0.68, 0.9)  # how far along a moving card is in each step


def draw_game(history: History, theme: Theme = Theme.FOUR_COLOUR) -> bytes:
    """Return a replay of a game since its last restart, one card at a time."""
    steps = walk(history.dealt, [[move] for move in history.line])
    return draw_replay([(step.position, Marks.after(step)) for step in steps], theme)


def draw_replay(frames: Sequence[Frame], theme: Theme = Theme.FOUR_COLOUR) -> bytes:
    """Return a looping GIF of under 2 MB and 40 seconds.

    Cards glide to their places if there is room for that. A long game skips frames evenly.
    """
    if not frames:
        raise ValueError("A replay needs at least one position.")
    count = min(len(frames), MOST_FRAMES)
    glide = count == len(frames)
    while len(gif := encode_gif(_stills(_thinned(frames, count), theme, glide=glide), theme)) >= MOST_BYTES:
        if not glide:
            count = count * 2 // 3
        glide = False
    return gif


def _thinned(frames: Sequence[Frame], count: int) -> list[Frame]:
    return [frames[number * (len(frames) - 1) // max(1, count - 1)] for number in range(count)]


def _stills(frames: Sequence[Frame], theme: Theme, *, glide: bool) -> Iterator[Still]:
    pace = min(_SLOWEST, _PLAYING_TIME // len(frames))
    yield compose(*frames[0], theme), _FIRST_HOLD
    for number, ((before, _), (position, marks)) in enumerate(pairwise(frames), 2):
        rest = pace
        if glide and marks.moved:
            for picture in gliding(before, marks.moved, position.place_of(marks.moved), theme):
                yield picture, GLIDE_STEP
                rest -= GLIDE_STEP
        yield compose(position, marks, theme), _LAST_HOLD if number == len(frames) else rest


def gliding(
    position: Position, card: Card, to: Place, theme: Theme, marks: Marks = NO_MARKS
) -> Iterator[Image.Image]:
    """Move a card smoothly if it was free to move. A run, or a card put back by Undo, jumps."""
    if position.refusal(Move(card, to)):
        return
    start = Layout(position, marks).box_of(card)
    end = Layout(position.with_card_moved(card, to), marks).box_of(card)
    without_card = replace(position.with_card_moved(card, Place.HOME), foundations=position.foundations)
    board, sprite = compose(without_card, marks, theme), sprites.loose_card(theme, card)
    for share in _GLIDE:
        picture = board.copy()
        sprite.put(
            picture, round(start.x + (end.x - start.x) * share), round(start.y + (end.y - start.y) * share)
        )
        yield picture
