"""What a puzzle's board says, in either front end."""

from abc import abstractmethod
from typing import TypeVar

from bastion.core.views import Action, Board
from bastion.engine.puzzles import Mistake
from bastion.features.puzzles.refusals import PuzzleRefusal
from bastion.features.puzzles.views import MISSES_A_STEP, AboutMini, AboutPuzzle, AboutSteps, Miss, Steps
from bastion.words import _, later, plural
from bastion.words.base import BoardWords, FeatureWords
from bastion.words.days import day_name
from bastion.words.moves import move_words
from bastion.words.rankings import standing_words
from bastion.words.reasons import IDEAS
from bastion.words.scores import misses_words

_FLAWS = {
    Mistake.LOSES: later("After that, the game can't be won at all."),
    Mistake.BURIES: later("That buries {card}, which has to go home first."),
    Mistake.NEEDLESS: later("You can win without moving {card}."),
    Mistake.USES_ROOM: later("{card} does have to move, but you need that free place for something else."),
    Mistake.WRONG_PLACE: later("{card} is a good card to move, but not to there."),
    Mistake.TOO_SOON: later("{card} has to move, but not yet."),
}


def squares(steps: Steps) -> str:
    """One a step. They name no card."""
    return "".join(_square(steps, step) for step in range(len(steps.misses)))


def _square(steps: Steps, step: int) -> str:
    if step >= steps.done:
        return "⬜"
    if steps.misses[step] >= MISSES_A_STEP:
        return "🟥"
    return "🟦" if step in steps.hinted else "🟨" if steps.misses[step] else "🟩"


def _miss(miss: Miss) -> str:
    card = miss.flaw.card.label if miss.flaw.card else ""
    why = _(_FLAWS[miss.flaw.code], card=card)
    if miss.played_instead:
        onward = _(
            "That's three misses, so I played **{move}**.",
            move=move_words(miss.position, miss.played_instead),
        )
    else:
        onward = _("Try again.")
    return " ".join([_("❌ Not **{move}**.", move=move_words(miss.position, miss.move)), why, onward])


AnySteps = TypeVar("AnySteps", bound=AboutSteps)


class StepsWords(BoardWords[AnySteps]):
    @abstractmethod
    def name(self, about: AnySteps) -> str: ...

    def title(self, about: AnySteps) -> str:
        return _("{name} · win in {par}", name=self.name(about), par=len(about.steps.misses))

    def status(self, board: Board, about: AnySteps) -> str:
        to_go = plural(
            "**{count} move to go**", "**{count} moves to go**", len(about.steps.misses) - about.steps.done
        )
        return " · ".join([squares(about.steps), to_go, *self.score(about)])

    def score(self, about: AnySteps) -> list[str]:
        return [misses_words(about.steps.total_misses)] if about.steps.total_misses else []

    def prompt(self, board: Board, about: AnySteps) -> str:
        steps = about.steps
        if about.miss:
            return _miss(about.miss)
        if steps.done and steps.misses[steps.done]:
            return _("Your last move was a miss, so I took it back. Try again.")
        if steps.done and steps.misses[steps.done - 1] >= MISSES_A_STEP:
            return _("After three misses, I played the last move. Your turn.")
        return _("✅ Right. Keep going.") if steps.done else " ".join(self.opening(about))

    def opening(self, about: AnySteps) -> list[str]:
        task = plural(
            "Send every card home in {count} move. Cards go home by themselves, for free.",
            "Send every card home in {count} moves. Cards go home by themselves, for free.",
            len(about.steps.misses),
        )
        return [task, _("A top card moves onto its own suit, one rank up or down, or to any empty place.")]

    def victory(self, board: Board, about: AnySteps) -> list[str | None]:
        steps = about.steps
        facts = [
            squares(steps),
            misses_words(steps.total_misses),
            *([_("with help")] if steps.hinted else []),
        ]
        return [
            _("Solved!"),
            " · ".join([*facts, *self.caveats(about)]),
            about.miss and _miss(about.miss),
            steps.idea and _("The idea: **{idea}**.", idea=_(IDEAS[steps.idea])),
        ]

    def caveats(self, about: AnySteps) -> list[str]:
        return []


class PuzzleWords(StepsWords[AboutPuzzle]):
    def name(self, about: AboutPuzzle) -> str:
        return _("From your game") if about.number is None else _("Puzzle {number}", number=about.number)

    def score(self, about: AboutPuzzle) -> list[str]:
        return [*super().score(about), *self.caveats(about)]

    def caveats(self, about: AboutPuzzle) -> list[str]:
        return [] if about.is_rated else [_("unrated")]

    def opening(self, about: AboutPuzzle) -> list[str]:
        is_at_stake = about.is_rated and not (about.steps.total_misses or about.steps.hinted)
        return super().opening(about) + ([_("A miss or a hint counts as a loss.")] if is_at_stake else [])

    def victory(self, board: Board, about: AboutPuzzle) -> list[str | None]:
        lines = super().victory(board, about)
        if (rating := about.new_rating) and rating.gain is None:
            lines.append(_("Your rating is now {rating}.", rating=rating.rating))
        elif rating:
            lines.append(_("Your rating: {rating} ({gain})", rating=rating.rating, gain=f"{rating.gain:+}"))
        return lines


class MiniWords(StepsWords[AboutMini]):
    def name(self, about: AboutMini) -> str:
        return _("Mini · {day}", day=day_name(about.day))

    def score(self, about: AboutMini) -> list[str]:
        return super().score(about) + ([] if about.is_ranked else [_("unranked")])

    def opening(self, about: AboutMini) -> list[str]:
        kept = [_("Your misses from before you deleted your data still count.")]
        return super().opening(about) + (kept if about.steps.earlier_misses else [])

    def victory(self, board: Board, about: AboutMini) -> list[str | None]:
        return [*super().victory(board, about), standing_words(about.standing, is_closed=not about.is_ranked)]

    def cost_of_help(self, about: AboutMini, action: Action) -> str:
        return _("**After a hint, your Mini is aided.** It ranks below unaided ones. Your streak is safe.")


WORDS = FeatureWords(
    boards={AboutPuzzle: PuzzleWords(), AboutMini: MiniWords()},
    refusals={
        PuzzleRefusal.NO_SUCH_PUZZLE: later("A puzzle is a number from 1 to {last}."),
        PuzzleRefusal.PUZZLE_OVER: later(
            "That puzzle is over. Get another with /puzzle, or go back to /play."
        ),
        PuzzleRefusal.NOT_IN_A_PUZZLE: later(
            "You can't do that here. A wrong move is taken back for you: tap a card."
        ),
    },
)
