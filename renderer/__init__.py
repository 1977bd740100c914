"""A position in, picture bytes out."""

from renderer.board import draw_board, warm_up
from renderer.chart import ChartGame, draw_chart
from renderer.marks import Marks
from renderer.replay import draw_game, draw_replay
from renderer.text import describe, text_board
from renderer.themes import Theme

__all__ = [
    "ChartGame",
    "Marks",
    "Theme",
    "describe",
    "draw_board",
    "draw_chart",
    "draw_game",
    "draw_replay",
    "text_board",
    "warm_up",
]
