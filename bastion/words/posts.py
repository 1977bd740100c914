"""Why a button of the post is refused."""

from bastion.core.refusals import Refusal
from bastion.features.posts.refusals import PostRefusal
from bastion.words import _
from bastion.words.base import FeatureWords
from bastion.words.days import day_name


def _has_ended(refusal: Refusal) -> str:
    return _(
        "That post's day, {day}, has ended, so here is today's game.", day=day_name(refusal.values["day"])
    )


WORDS = FeatureWords(
    refusals={
        PostRefusal.POST_HAS_ENDED: _has_ended,
    }
)
