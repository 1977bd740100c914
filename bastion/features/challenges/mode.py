"""A challenge: practice on a deal that someone shared, whose win is ranked on their message."""

from bastion.core.events import Event
from bastion.core.game import Game
from bastion.core.scores import Score
from bastion.features.practice.events import DealWon
from bastion.features.practice.mode import Practice


class Challenged(Practice):
    name = "challenge"

    def finish(self, game: Game, win: Score) -> list[Event]:
        return [DealWon(game.player_id, game.variant, game.deal, win.moves, win.aided, game.challenge_id)]


CHALLENGE = Challenged()
