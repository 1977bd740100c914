"""Every feature that the table has."""

from activity.features import (
    daily,
    journey,
    moves,
    practice,
    puzzles,
    races,
    rankings,
    records,
    reviews,
    shares,
    together,
)

_FEATURES = (
    moves.FEATURE,
    puzzles.FEATURE,
    practice.FEATURE,
    daily.FEATURE,
    journey.FEATURE,
    races.FEATURE,
    reviews.FEATURE,
    rankings.FEATURE,
    shares.FEATURE,
    records.FEATURE,
    together.FEATURE,
)
SCENES = {kind: buttons for feature in _FEATURES for kind, buttons in feature.boards.items()}
COMMANDS = {name: make for feature in _FEATURES for name, make in feature.commands.items()}
PANELS = {name: make for feature in _FEATURES for name, make in feature.panels.items()}
VIEWS = {kind: draw for feature in _FEATURES for kind, draw in feature.views.items()}
