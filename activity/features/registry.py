"""Every feature that the table has."""

from activity.features import daily, lessons, moves, practice, puzzles, races, reviews

_FEATURES = (
    moves.FEATURE,
    practice.FEATURE,
    daily.FEATURE,
    lessons.FEATURE,
    puzzles.FEATURE,
    races.FEATURE,
    reviews.FEATURE,
)
SCENES = {kind: buttons for feature in _FEATURES for kind, buttons in feature.boards.items()}
COMMANDS = {name: make for feature in _FEATURES for name, make in feature.commands.items()}
