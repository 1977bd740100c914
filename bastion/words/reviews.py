"""What a review says at each step, and while a mistake is tried again, in either front end."""

from bastion.core.views import Board
from bastion.engine.moves import count_moves
from bastion.engine.puzzles import Cost, Proof
from bastion.engine.replay import Replay
from bastion.features.reviews.refusals import ReviewRefusal
from bastion.features.reviews.views import AboutRetry, Mistake, Review
from bastion.words import _, in_context, later, plural
from bastion.words.base import BoardWords, FeatureWords
from bastion.words.moves import move_words, turn_words
from bastion.words.reasons import cost_words, why_words


def own_step(review: Review, turn: int, *, spoiler: str = "") -> list[str]:
    """Return the lines for a step of the player's game. `spoiler` goes around a mistake's answer."""
    if not turn:
        return [_("Your game, at the deal"), _summary(review)]
    where = _where(review.played, turn)
    if mistake := review.mistake_at(turn):
        heading = _mistake_heading(review.mistakes.index(mistake) + 1, len(review.mistakes))
        played = _("Your game, move {number} of {total}: **{move}**", **where)
        return [
            played,
            f"{'⚠️' if mistake.wasted else '❌'} {heading}. {mistake_cost(mistake)}",
            _better(mistake, spoiler),
        ]
    if count_moves(review.played[turn].moves):
        return [_("Your game, move {number} of {total}: **{move}**", **where), _comment(review, turn)]
    return [_("Your game, after move {number} of {total}: **{move}**", **where), _comment(review, turn)]


def solution_step(review: Review, turn: int) -> list[str]:
    solved = review.solved or review.played
    moves = solved.moves
    if review.par and review.par.is_proven:
        length = plural(
            "This solution takes {count} move: par.", "This solution takes {count} moves: par.", moves
        )
    else:
        length = plural(
            "This solution takes {count} move, the fewest that I found.",
            "This solution takes {count} moves, the fewest that I found.",
            moves,
        )
    if not turn:
        return [_("Solution, at the deal"), length]
    return [_("Solution, move {number} of {total}: **{move}**", **_where(solved, turn)), length]


def help_notice() -> str:
    return _("Any later win of this deal is a win with help.")


def graph_title(review: Review) -> str:
    return _("Moves still needed") if all(review.proven) else _("Moves still needed (best found)")


def mistake_count(review: Review) -> str:
    return plural("{count} mistake", "{count} mistakes", len(review.mistakes))


def mistake_name(review: Review, mistake: Mistake) -> str:
    move = turn_words(review.played[mistake.turn - 1].position, review.played[mistake.turn].moves)
    return _("Move {number}: {move}", number=mistake.move_number, move=move)


def mistake_cost(mistake: Mistake) -> str:
    if mistake.wasted is None:
        return _("It lost the game.")
    if mistake.is_proven:
        return plural("It wasted {count} move.", "It wasted {count} moves.", mistake.wasted)
    return plural(
        "It seems to have wasted {count} move, but that is not proven.",
        "It seems to have wasted {count} moves, but that is not proven.",
        mistake.wasted,
    )


def next_mistake_label() -> str:
    return in_context("button", "Next mistake")


def retry_label() -> str:
    return in_context("button", "Try again")


def _mistake_heading(number: int, total: int) -> str:
    return _("Mistake {number} of {total}", number=number, total=total)


def _better(mistake: Mistake, spoiler: str) -> str:
    better = _(
        "Better: **{move}**.", move=f"{spoiler}{move_words(mistake.position, mistake.better)}{spoiler}"
    )
    return f"{better} {spoiler}{why_words(reason)}{spoiler}" if (reason := mistake.reason) else better


def _cost_from_here(cost: Cost, needed: int) -> str:
    if cost.moves is None:
        return cost_words(cost, needed)
    if cost.proof is Proof.EXACT:
        return plural(
            "That still wins, but takes {count} move from here, not {par}.",
            "That still wins, but takes {count} moves from here, not {par}.",
            cost.moves,
            par=needed,
        )
    return plural(
        "A win that way takes at least {count} move from here, not {par}.",
        "A win that way takes at least {count} moves from here, not {par}.",
        cost.moves,
        par=needed,
    )


def _where(steps: Replay, turn: int) -> dict[str, object]:
    return {
        "number": steps.move_number(turn),
        "total": steps.moves,
        "move": turn_words(steps[turn - 1].position, steps[turn].moves),
    }


def _summary(review: Review) -> str:
    if review.lost_at == 0:
        return _("This deal never could be won.")
    if review.mistakes:
        sentences = [plural("I found {count} mistake.", "I found {count} mistakes.", len(review.mistakes))]
    else:
        sentences = [_("You made no mistakes.") if all(review.proven) else _("I found no mistakes.")]
    if review.lost_at:
        number = review.played.move_number(review.lost_at)
        sentences.append(_("The win was lost at move {number}.", number=number))
    if review.was_left_winnable:
        sentences.append(_("It could still be won when you stopped."))
    wasteful = [mistake for mistake in review.mistakes if mistake.wasted]
    if wasted := sum(mistake.wasted or 0 for mistake in wasteful):
        sentences.append(
            plural("{count} move could have been saved.", "{count} moves could have been saved.", wasted)
            if review.proven[wasteful[0].turn - 1] and review.proven[wasteful[-1].turn]
            else plural(
                "About {count} move could have been saved.",
                "About {count} moves could have been saved.",
                wasted,
            )
        )
    return " ".join(sentences)


def _comment(review: Review, turn: int) -> str:
    if review.lost_at == 0:
        return _("This deal never could be won.")
    if review.lost_at and turn >= review.lost_at:
        return _("The game was already lost.")
    if review.needed[turn] is None:
        return _("I can't tell whether this can be won.")
    return _("✅ No move was better.") if review.proven[turn - 1] else _("✅ As good as any move I found.")


class RetryWords(BoardWords[AboutRetry]):
    def title(self, about: AboutRetry) -> str:
        return _mistake_heading(about.number, about.out_of)

    def status(self, board: Board, about: AboutRetry) -> str | None:
        if about.is_solved:
            return None
        if about.is_proven:
            return plural(
                "Shortest win from here: {count} move", "Shortest win from here: {count} moves", about.needed
            )
        return plural(
            "Best win found from here: {count} move", "Best win found from here: {count} moves", about.needed
        )

    def prompt(self, board: Board, about: AboutRetry) -> str:
        if about.is_solved:
            why = why_words(about.reason) if about.reason else ""
            return " ".join([_("✅ Right."), why]).strip()
        if (miss := about.miss) is None:
            return _(
                "You played **{move}**. Find a better move.", move=turn_words(board.position, about.played)
            )
        cost = (
            _cost_from_here(miss.cost, about.needed)
            if miss.cost
            else _("I found no win as short after that.")
        )
        return " ".join([_("❌ Not **{move}**.", move=turn_words(board.position, miss.moves)), cost])

    def victory(self, board: Board, about: AboutRetry) -> list[str]:
        return [_("You won!"), self.prompt(board, about)]


WORDS = FeatureWords(
    boards={AboutRetry: RetryWords()},
    refusals={ReviewRefusal.RETRY_OVER: later("You have found the move. Tap Review to go back.")},
)
