"""Every feature's words."""

from bastion.words import (
    accounts,
    challenges,
    daily,
    journey,
    posts,
    practice,
    puzzles,
    races,
    rankings,
    reviews,
    servers,
    shares,
    together,
)

_FEATURES = (
    accounts.WORDS,
    challenges.WORDS,
    daily.WORDS,
    journey.WORDS,
    posts.WORDS,
    practice.WORDS,
    puzzles.WORDS,
    races.WORDS,
    rankings.WORDS,
    reviews.WORDS,
    servers.WORDS,
    shares.WORDS,
    together.WORDS,
)
BOARDS = {kind: words for feature in _FEATURES for kind, words in feature.boards.items()}
REFUSALS = {code: words for feature in _FEATURES for code, words in feature.refusals.items()}
ANSWERS = {code: labels for feature in _FEATURES for code, labels in feature.answers.items()}
