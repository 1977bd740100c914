"""What a review says at each step, in either front end."""

from bastion.engine.history import Step, move_number
from bastion.engine.moves import count_moves
from bastion.features.reviews.views import Review
from bastion.words import _, plural
from bastion.words.moves import turn_words


def own_step(review: Review, turn: int) -> list[str]:
    if not turn:
        return [_("Your game, at the deal"), _summary(review)]
    where = _where(review.played, turn)
    if count_moves(review.played[turn].moves):
        return [_("Your game, move {number} of {total}: **{move}**", **where), _comment(review, turn)]
    return [_("Your game, after move {number} of {total}: **{move}**", **where), _comment(review, turn)]


def solvers_step(review: Review, turn: int) -> list[str]:
    moves = len(review.solved) - 1
    if review.par and review.par.is_proven:
        length = plural(
            "This line wins in {count} move: par.", "This line wins in {count} moves: par.", moves
        )
    else:
        length = plural(
            "This line wins in {count} move: the best known.",
            "This line wins in {count} moves: the best known.",
            moves,
        )
    if not turn:
        return [_("Solver's line, at the deal"), length]
    return [_("Solver's line, move {number} of {total}: **{move}**", **_where(review.solved, turn)), length]


def _where(steps: list[Step], turn: int) -> dict[str, object]:
    return {
        "number": move_number(steps, turn),
        "total": sum(count_moves(step.moves) for step in steps),
        "move": turn_words(steps[turn - 1].position, steps[turn].moves),
    }


def _summary(review: Review) -> str:
    if review.lost_at == 0:
        return _("This deal never could be won.")
    sentences = []
    if review.lost_at:
        sentences.append(
            _("The win was lost at move {number}.", number=move_number(review.played, review.lost_at))
        )
    if review.was_left_winnable:
        sentences.append(_("It could still be won when you stopped."))
    if wasted := sum(review.wasted):
        sentences.append(
            plural(
                "About {count} move could have been saved.",
                "About {count} moves could have been saved.",
                wasted,
            )
        )
    if review.slips:
        sentences.append(_("Tap Find slip."))
    return " ".join(sentences) or _("I found no wasted move.")


def _comment(review: Review, turn: int) -> str:
    if review.lost_at == 0:
        return _("This deal never could be won.")
    if review.lost_at and turn >= review.lost_at:
        return (
            _("❌ **This move lost the game.**")
            if turn == review.lost_at
            else _("The game was already lost.")
        )
    if wasted := review.wasted[turn - 1]:
        return plural("⚠️ This wasted about {count} move.", "⚠️ This wasted about {count} moves.", wasted)
    return _("✅ As good as any move I found.")
