"""Practice: any deal of any game, with every aid."""

from bastion.core.events import Event
from bastion.core.game import Game
from bastion.core.mode import Mode
from bastion.core.scores import Score
from bastion.core.views import Action
from bastion.features.practice.events import DealWon
from bastion.features.practice.views import AboutDeal


class Practice(Mode):
    name = "practice"
    slot = "practice"
    is_in_records = may_be_watched = may_be_coached = True

    def about(self, game: Game) -> AboutDeal:
        return AboutDeal(game.variant, game.deal)

    def allows(self, game: Game) -> set[Action]:
        if game.is_open:
            return super().allows(game) | {Action.NEW}
        return {Action.NEW, Action.PLAY_AGAIN, Action.REVIEW} | ({Action.SHARE} if game.has_moved else set())

    def finish(self, game: Game, win: Score) -> list[Event]:
        if game.take_back:
            return []
        return [DealWon(game.player_id, game.variant, game.deal, win.moves, win.aided)]


PRACTICE = Practice()
