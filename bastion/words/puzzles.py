"""What a puzzle's board says, in either front end."""

from abc import abstractmethod
from datetime import date
from typing import TypeVar

from bastion.core.views import Action, Board
from bastion.features.puzzles.refusals import PuzzleRefusal
from bastion.features.puzzles.views import (
    MISSES_A_STEP,
    AboutMini,
    AboutPuzzle,
    AboutSteps,
    AboutWarmUp,
    MiniResult,
    NewRating,
    Onward,
    Solution,
    Steps,
    Week,
)
from bastion.words import _, in_context, later, plural
from bastion.words.base import BoardWords, FeatureWords
from bastion.words.clues import miss_lines
from bastion.words.days import day_name, short_day_name
from bastion.words.moves import move_words
from bastion.words.rankings import standing_words
from bastion.words.reasons import (
    caption_words,
    idea_words,
    played_words,
    right_words,
    warm_up_words,
)
from bastion.words.scores import misses_words

_MOVES = later("A top card moves onto its own suit, one rank up or down, or to any empty place.")


def squares(steps: Steps) -> str:
    """Return one square for each step. They name no card."""
    return "".join(_square(steps, step) for step in range(len(steps.misses)))


def _square(steps: Steps, step: int) -> str:
    if step >= steps.done:
        return "⬜"
    if steps.misses[step] >= MISSES_A_STEP:
        return "🟥"
    return "🟦" if step in steps.hinted else "🟨" if steps.misses[step] else "🟩"


def goal_words(steps: Steps) -> str:
    if not steps.done:
        return plural(
            "Send every card home in **{count} move**",
            "Send every card home in **{count} moves**",
            len(steps.misses),
        )
    return plural(
        "Send every card home in **{count} more move**",
        "Send every card home in **{count} more moves**",
        len(steps.misses) - steps.done,
    )


def _next_home_words(as_text: bool) -> str:
    if as_text:  # a text board has no colour
        return _("Uncover the next card for home, and it goes there by itself.")
    return _("Uncover a card in solid colour, and it goes home by itself.")


def rules_lines(*, as_text: bool = False, has_picture: bool = False) -> list[str]:
    """Return the rules of a puzzle, without those that a picture beside them shows."""
    home = _("**Home** is the four piles at the top right, from Ace to King. Going home costs no move.")
    basics = [_next_home_words(as_text)] if has_picture else [home, _next_home_words(as_text), _(_MOVES)]
    return [
        *basics,
        _("Cells a and b hold one card each. In a long column, a label such as Q–10 stands for a run."),
        _("Only a move that keeps to the shortest win is right. Any other is a **miss**, and is taken back."),
        _("Each miss gives you a clue. At the third on one move, I play it for you."),
    ]


def solution_title(solution: Solution) -> str:
    return _("Solution · {day}", day=day_name(solution.day)) if solution.day else _("Solution")


def solution_lines(solution: Solution, *, with_reasons: bool = True) -> list[str]:
    steps = (
        caption_words(step) if with_reasons else move_words(step.position, step.move)
        for step in solution.steps
    )
    return [
        *(f"{number}. {step}" for number, step in enumerate(steps, start=1)),
        "",
        idea_words(solution.idea),
    ]


def rating_to_go_words(puzzles: int) -> str:
    return plural(
        "Your rating appears after {count} more puzzle.",
        "Your rating appears after {count} more puzzles.",
        puzzles,
    )


def _rating_words(new: NewRating) -> str:
    if new.rating is None:
        return rating_to_go_words(new.puzzles_to_go)
    if new.gain is None:
        return _("Your rating is now {rating}.", rating=new.rating)
    return _("Your rating: {rating} ({gain})", rating=new.rating, gain=f"{new.gain:+}")


def _week_lines(week: Week, today: date) -> list[str]:
    squares = "".join(_day_square(result) if day <= today else "⬜" for day, result in week.items())
    lines = [_("This week: {squares}", squares=squares)]
    if all(result and result.is_perfect for result in week.values()):
        lines.append(_("👑 **A perfect week:** seven Minis, and not one miss!"))
    elif all(week.values()):
        lines.append(_("🏅 **A full week:** all seven Minis!"))
    return lines


def _day_square(result: MiniResult | None) -> str:
    if result is None:
        return "⬛"
    return "🟦" if result.had_help else "🟨" if result.misses else "🟩"


def _next_mini_words(seconds: int) -> str:
    if (minutes := -(-seconds // 60)) < 90:
        return plural("Next Mini in {count} minute.", "Next Mini in {count} minutes.", minutes)
    return plural("Next Mini in {count} hour.", "Next Mini in {count} hours.", round(minutes / 60))


def onward_label(onward: Onward) -> str:
    return {
        Onward.NEXT_PUZZLE: in_context("button", "Next"),
        Onward.NEXT_PRACTICE: in_context("button", "Next"),
        Onward.RESULTS: in_context("button", "Results"),
        Onward.SHARE: in_context("button", "Share"),
        Onward.SOLUTION: in_context("button", "Solution"),
        Onward.MINI: in_context("button", "Mini"),
        Onward.JOURNEY: in_context("button", "Journey"),
        Onward.REMIND: in_context("button", "Remind me"),
        Onward.FULL_DEAL: in_context("button", "Full deal"),
        Onward.MENU: in_context("button", "Menu"),
    }[onward]


AnySteps = TypeVar("AnySteps", bound=AboutSteps)


class StepsWords(BoardWords[AnySteps]):
    @abstractmethod
    def name(self, about: AnySteps) -> str: ...

    def title(self, about: AnySteps) -> str:
        return _("{name} · win in {par}", name=self.name(about), par=len(about.steps.misses))

    def status(self, board: Board, about: AnySteps) -> str:
        return " · ".join([goal_words(about.steps), squares(about.steps), *self.score(about)])

    def score(self, about: AnySteps) -> list[str]:
        return [misses_words(about.steps.total_misses)] if about.steps.total_misses else []

    def prompt(self, board: Board, about: AnySteps) -> str:
        if not about.steps.is_untried:
            return "\n".join(self.progress(about))
        previous = about.feedback.previous_board
        last_miss = miss_lines(previous.miss) if previous and previous.miss else []
        return "\n".join([*last_miss, *self.opening(board, about)])

    def opening(self, board: Board, about: AnySteps) -> list[str]:
        if not about.steps.shows_rules:
            return [_("Tap a card, then its place.")]
        return [" ".join([_next_home_words(board.preferences.text_board), _(_MOVES)])]

    def progress(self, about: AnySteps) -> list[str]:
        """Say what the latest try led to. Older games did not keep their wrong moves."""
        miss, played = about.miss, about.feedback.played
        if miss:
            return miss_lines(miss)
        if played is None:
            return [_("Your last move was a miss, so I took it back. Try again.")]
        was_mine = about.steps.misses[about.steps.done - 1] >= MISSES_A_STEP
        return [played_words(played) if was_mine else right_words(played)]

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
            *(self.progress(about) if steps.misses[-1] >= MISSES_A_STEP else []),
            steps.idea and idea_words(steps.idea),
        ]

    def caveats(self, about: AnySteps) -> list[str]:
        return []


class PuzzleWords(StepsWords[AboutPuzzle]):
    def name(self, about: AboutPuzzle) -> str:
        return _("From your game") if about.number is None else _("Puzzle {number}", number=about.number)

    def score(self, about: AboutPuzzle) -> list[str]:
        facts = [*super().score(about), *self.caveats(about)]
        if new := about.new_rating:
            facts.append(_rating_words(new) if new.rating else _("counted as a loss"))
        return facts

    def caveats(self, about: AboutPuzzle) -> list[str]:
        return [] if about.is_rated else [_("unrated")]

    def opening(self, board: Board, about: AboutPuzzle) -> list[str]:
        if about.practised:
            return [idea_words(about.practised)]
        is_at_stake = about.is_rated and not about.steps.hinted
        return super().opening(board, about) + (
            [_("A miss or a hint counts as a loss.")] if is_at_stake else []
        )

    def victory(self, board: Board, about: AboutPuzzle) -> list[str | None]:
        return [*super().victory(board, about), about.new_rating and _rating_words(about.new_rating)]

    def cost_of_help(self, about: AboutPuzzle, action: Action) -> str:
        return _("**A hint counts as a loss, and lowers your rating.** So does a miss, which gives a clue.")


class MiniWords(StepsWords[AboutMini]):
    def name(self, about: AboutMini) -> str:
        return _("Mini · {day}", day=(short_day_name if about.is_ranked else day_name)(about.day))

    def score(self, about: AboutMini) -> list[str]:
        return super().score(about) + ([] if about.is_ranked else [_("unranked")])

    def opening(self, board: Board, about: AboutMini) -> list[str]:
        if (warm_up := about.feedback.previous_board) is None:
            lines = super().opening(board, about)
        elif warm_up.miss:
            lines = [_("**Here is the Mini.**")]
        else:
            lines = [_("✅ You're ready. **Here is the Mini.**")]
        if about.steps.shows_rules:
            miss = _("A wrong move is a miss: I take it back and give you a clue.")
            lines.append(" ".join([miss, _("Fewest misses wins.")]) if about.is_ranked else miss)
        if about.steps.earlier_misses:
            lines.append(_("Your misses from before you deleted your data still count."))
        return lines

    def victory(self, board: Board, about: AboutMini) -> list[str | None]:
        standing, next_mini = about.standing, about.next_mini
        return [
            *super().victory(board, about),
            standing_words(
                standing, is_closed=not about.is_ranked and not (standing and standing.is_unranked)
            ),
            *(_week_lines(next_mini.week, about.day) if next_mini and next_mini.week else []),
            next_mini and _next_mini_words(next_mini.seconds_away),
        ]

    def cost_of_help(self, about: AboutMini, action: Action) -> str:
        return _(
            "**After a hint, your Mini ranks below all those solved without help.** Your streak is safe."
        )


class WarmUpWords(StepsWords[AboutWarmUp]):
    def name(self, about: AboutWarmUp) -> str:
        return _("Warm-up {number} of {total}", number=about.puzzle, total=about.out_of)

    def title(self, about: AboutWarmUp) -> str:
        return self.name(about)

    def score(self, about: AboutWarmUp) -> list[str]:
        return [_("unranked")]

    def opening(self, board: Board, about: AboutWarmUp) -> list[str]:
        if about.puzzle == 1:
            first = _("New here? Three tiny boards show you how to play the Mini.")
        elif (previous := about.feedback.previous_board) and not previous.miss:
            first = _("✅ Every card went home. Here is the next board.")
        else:
            first = _("**Here is the next board.**")
        return [first, warm_up_words(about.basic)]

    def victory(self, board: Board, about: AboutWarmUp) -> list[str | None]:
        return [_("Solved!"), _("You're ready for the Mini.")]


WORDS = FeatureWords(
    boards={AboutPuzzle: PuzzleWords(), AboutMini: MiniWords(), AboutWarmUp: WarmUpWords()},
    refusals={
        PuzzleRefusal.NO_SUCH_PUZZLE: later("A puzzle is a number from 1 to {last}."),
        PuzzleRefusal.PUZZLE_OVER: later(
            "That puzzle is over. Get another with /puzzle, or go back to /play."
        ),
        PuzzleRefusal.NOT_IN_A_PUZZLE: later(
            "You can't do that here. A wrong move is taken back for you: tap a card."
        ),
        PuzzleRefusal.WOULD_BE_UNRATED: later(
            "**Rated puzzle {waiting} is waiting for you.** "
            "If you open puzzle {number} first, that one will never count for your rating."
        ),
        PuzzleRefusal.SOLUTION_LATER: later("Solve it first, and then you can watch the solution."),
        PuzzleRefusal.NO_WEAK_IDEA: later("It's too soon to tell your weakest idea. Play more with /puzzle."),
    },
    answers={
        PuzzleRefusal.WOULD_BE_UNRATED: lambda: (
            in_context("button", "Play"),
            in_context("button", "Cancel"),
        )
    },
)
