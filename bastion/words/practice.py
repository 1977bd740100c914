"""What the board of a whole deal says."""

from typing import TypeVar

from bastion.core.refusals import Refusal
from bastion.core.scores import Par
from bastion.core.views import Board
from bastion.features.practice.refusals import PracticeRefusal
from bastion.features.practice.views import AboutDeal
from bastion.words import _, in_context, later, plural
from bastion.words.base import BoardWords, FeatureWords
from bastion.words.moves import game_name
from bastion.words.scores import difficulty_name, moves_words

AnyDeal = TypeVar("AnyDeal", bound=AboutDeal)


class DealWords(BoardWords[AnyDeal]):
    def title(self, about: AnyDeal) -> str:
        return _("{game} · deal {deal}", game=game_name(about.variant), deal=about.deal)

    def status(self, board: Board, about: AnyDeal) -> str:
        """Say how the game stands. Advice is long, so on a phone it takes the place of the deal's facts."""
        facts = [
            f"**{moves_words(board.moves)}**",
            _("{cards}/52 home", cards=board.position.cards_home),
            *([] if board.advice or board.outlook else self.deal_facts(about)),
            *self.more_facts(about),
        ]
        return " · ".join(str(fact) for fact in facts if fact)

    def deal_facts(self, about: AnyDeal) -> list[object]:
        return [about.difficulty and difficulty_name(about.difficulty)]

    def more_facts(self, about: AnyDeal) -> list[object]:
        return [about.aided and _("with help"), about.take_back and _("take-back")]

    def victory(self, board: Board, about: AnyDeal) -> list[str | None]:
        return [
            plural("You won in {count} move!", "You won in {count} moves!", board.moves),
            " ".join(
                filter(
                    None,
                    [
                        about.par and _against_par(board.moves, about.par),
                        _("Won with help.") if about.aided else None,
                    ],
                )
            ),
            _("Take-back games stay out of your records.") if about.take_back else None,
        ]


def _against_par(moves: int, par: Par) -> str:
    over = moves - par.moves
    if over > 0 and par.is_proven:
        return plural(
            "That's {count} move over par: the shortest win takes {par}.",
            "That's {count} moves over par: the shortest win takes {par}.",
            over,
            par=par.moves,
        )
    if par.is_proven:
        return _("That's par: no win is shorter.")
    return (
        plural("The best known win takes {count} move.", "The best known win takes {count} moves.", par.moves)
        if over > 0
        else _("No shorter win is known.")
    )


def _would_give_up(question: Refusal) -> str:
    if question.values["is_a_loss"]:
        return _("**Give up this unfinished game?** It will count as a loss.")
    return _("**Give up this unfinished game?**")


WORDS = FeatureWords(
    boards={AboutDeal: DealWords()},
    refusals={
        PracticeRefusal.WATCHING: later("That's someone else's game. You can play the same deal yourself."),
        PracticeRefusal.NO_SUCH_DEAL: later("A deal is a number from 1 to {last}."),
        PracticeRefusal.DEAL_AND_DIFFICULTY: later(
            "A numbered deal has its own difficulty. Ask for a deal or a difficulty, not both."
        ),
        PracticeRefusal.WOULD_GIVE_UP: _would_give_up,
    },
    answers={
        PracticeRefusal.WOULD_GIVE_UP: lambda: (
            in_context("button", "Start new game"),
            in_context("button", "Keep playing"),
        )
    },
)
