"""A puzzle on its own: a numbered one, whose first try may be rated, or a slip from the player's own game."""

from bastion.core.game import Game, Outcome
from bastion.features.puzzles.events import PuzzleDecided
from bastion.features.puzzles.judging import Judged, Memo, steps_of
from bastion.features.puzzles.views import AboutPuzzle


def puzzle_slot(number: int) -> str:
    return f"puzzle {number}"


class OnePuzzle(Judged):
    name = "puzzle"

    def about(self, game: Game) -> AboutPuzzle:
        memo = Memo.of(game)
        return AboutPuzzle(steps_of(game), memo.number, memo.is_rated)

    def following(self, before: Game, outcome: Outcome) -> Outcome:
        """A loss is settled at the first miss or hint, so walking away cannot dodge it."""
        game, memo = outcome.game, Memo.of(outcome.game)
        is_decided = game.position.is_won or not memo.is_clean
        if memo.number and memo.is_rated and is_decided and Memo.of(before).is_clean:
            return outcome._replace(events=[PuzzleDecided(game.player_id, memo.number, memo.is_clean)])
        return outcome


PUZZLE = OnePuzzle()
