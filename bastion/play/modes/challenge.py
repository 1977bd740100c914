"""A challenge: practice on a deal that someone shared, whose win is ranked on their message."""

from bastion.play.events import DealWon, Event
from bastion.play.games.game import Game
from bastion.play.modes.practice import Practice
from bastion.play.views.scores import Score


class Challenged(Practice):
    name = "challenge"

    def finish(self, game: Game, win: Score) -> list[Event]:
        return [DealWon(game.player_id, game.variant, game.deal, win.moves, win.aided, game.challenge_id)]


CHALLENGE = Challenged()
