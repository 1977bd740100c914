"""A puzzle's solution as an animated GIF, with a caption for each move."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image

from bastion.engine.cards import DECK
from bastion.engine.puzzles import Reason
from bastion.words.reasons import caption_words
from renderer.board import compose
from renderer.emblems import pip
from renderer.gif import Still, encode_gif
from renderer.layout import WIDTH, picture_height
from renderer.marks import Marks
from renderer.palette import palette
from renderer.replay import GLIDE_STEP, gliding
from renderer.stencils import cached_by_language, lay, paint, rounded, words
from renderer.themes import COLOURS, Theme

_SIZE, _ROW, _SPACE, _MARGIN = 34, 48, 9, 16
# In milliseconds.
_TO_LOOK, _A_LETTER, _AFTER_A_MOVE = 1200, 35, 1500
_CARDS = {card.label: card for card in DECK}
_CARD = re.compile("((?:10|[A2-9JQK])[♣♦♥♠])")


@cached_by_language(most=16)
def draw_solution(steps: tuple[Reason, ...], theme: Theme) -> bytes:
    """Show each move as an arrow for long enough to read its caption, and then play it."""
    return encode_gif(_stills(steps, theme), theme)


def _stills(steps: Sequence[Reason], theme: Theme) -> Iterator[Still]:
    texts = [f"{number}/{len(steps)} {caption_words(step)}" for number, step in enumerate(steps, start=1)]
    captions = [_rows(text, theme) for text in texts]
    height = max(map(len, captions)) * _ROW + _MARGIN
    positions = [steps[0].position, *(step.position.play(step.move) for step in steps)]
    plain = Marks(tallest=max(len(column) for position in positions for column in position.columns))
    board_height = picture_height(plain.tallest)
    for step, text, rows in zip(steps, texts, captions, strict=True):
        frame = Image.new("L", (WIDTH, board_height + height))
        frame.paste(_band(rows, height, theme), (0, board_height))
        position, (card, to) = step.position, step.move
        played = replace(plain, moved=card, moved_from=position.place_of(card), sent_home=step.home)
        for board, duration in (
            (compose(position, replace(plain, hint=step.move), theme), _TO_LOOK + _A_LETTER * len(text)),
            *((each, GLIDE_STEP) for each in gliding(position, card, to, theme, plain)),
            (compose(step.after, played, theme), _AFTER_A_MOVE),
        ):
            frame = frame.copy()
            frame.paste(board)
            yield frame, duration


def _rows(text: str, theme: Theme) -> list[list[Image.Image]]:
    rows: list[list[Image.Image]] = [[]]
    for word in (_word(each, theme) for each in text.split()):
        if rows[-1] and sum(each.width + _SPACE for each in rows[-1]) + word.width > WIDTH - 2 * _MARGIN:
            rows.append([])
        rows[-1].append(word)
    return rows


def _word(text: str, theme: Theme) -> Image.Image:
    parts = [_part(part, theme) for part in _CARD.split(text) if part]
    picture, x = Image.new("RGBA", (sum(part.width for part in parts), _ROW)), 0
    for part in parts:
        lay(picture, part, (x, 0), "lt")
        x += part.width
    return picture


def _part(text: str, theme: Theme) -> Image.Image:
    """Draw some letters, or a card as a small label, since the fonts have no suits."""
    colours, card = COLOURS[theme], _CARDS.get(text)
    letters = words(text if card is None else text[:-1], _SIZE)
    picture = Image.new("RGBA", (letters.width + (2 if card is None else 38), _ROW))
    if card is None:
        paint(picture, letters, colours.paper, (2, _ROW / 2), "lm")
    else:
        ink = colours.suits[card.suit]
        paint(picture, rounded(picture.width, _ROW - 8, 6), colours.paper, (0, _ROW / 2), "lm")
        paint(picture, letters, ink, (5, _ROW / 2), "lm")
        paint(picture, pip(card.suit, 26, 28), ink, (picture.width - 4, _ROW / 2), "rm")
    return picture


def _band(rows: list[list[Image.Image]], height: int, theme: Theme) -> Image.Image:
    band = Image.new("RGBA", (WIDTH, height), COLOURS[theme].shelf)
    for number, row in enumerate(rows):
        x = _MARGIN
        for word in row:
            lay(band, word, (x, _MARGIN / 2 + number * _ROW), "lt")
            x += word.width + _SPACE
    return palette(theme).reduce(band)
