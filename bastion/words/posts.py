"""Compare in words, and why a button of the post or of a finished Mini is refused."""

from bastion.core.refusals import Refusal
from bastion.features.posts.refusals import PostRefusal
from bastion.features.results.views import Comparison
from bastion.words import _, number, plural
from bastion.words.base import FeatureWords
from bastion.words.days import day_name
from bastion.words.moves import move_words
from bastion.words.puzzles import squares


def comparison_title(compared: Comparison) -> str:
    return _("Compare · {day}", day=day_name(compared.day))


def comparison_summary(compared: Comparison) -> list[str]:
    finished = plural(
        "{count} player here finished this Mini.",
        "{count} players here finished this Mini.",
        compared.players,
    )
    own = _("You: {squares}", squares=squares(compared.own))
    return [own, finished] if compared.players else [own]  # an unranked viewer is not among those counted


def comparison_lines(compared: Comparison) -> list[str]:
    """Say what the picture shows, one step a line."""
    lines = []
    for step, (at_once, miss) in enumerate(compared.steps if compared.players else (), start=1):
        line = plural(
            "Move {step}: {count} player got it right first time.",
            "Move {step}: {count} players got it right first time.",
            at_once,
            step=step,
        )
        if miss:
            move = move_words(miss.position, miss.move)
            line += " " + _("Commonest miss: {move} (×{times}).", move=move, times=number(miss.players))
        lines.append(line)
    return lines


def _has_ended(refusal: Refusal) -> str:
    return _(
        "That post's day, {day}, has ended, so here is today's game.", day=day_name(refusal.values["day"])
    )


WORDS = FeatureWords(
    refusals={
        PostRefusal.POST_HAS_ENDED: _has_ended,
    }
)
