"""Drawing as a player's stored settings ask."""

from bastion.engine.history import History
from bastion.words import speaking
from renderer.replay import draw_game
from renderer.themes import Theme


def theme_named(deck: str) -> Theme:
    return Theme(deck) if deck in tuple(Theme) else Theme.FOUR_COLOUR


def draw_game_in(language: str, history: History, deck: str) -> bytes:
    """Draw a game in a given language, for a worker process that does not know who is being answered."""
    with speaking(language):
        return draw_game(history, theme_named(deck))
