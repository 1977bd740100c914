"""Every feature that the table has."""

from collections.abc import Callable, Mapping
from typing import Any

from activity.features import daily, lessons, moves, practice, puzzles, races, reviews
from activity.features.base import Section, TableFeature
from activity.messages import PageAction
from activity.parts import Json, action, button
from activity.scenes import review_scene
from bastion.features.reviews.views import Review
from bastion.words import in_context

_FEATURES = (
    moves.FEATURE,
    puzzles.FEATURE,
    practice.FEATURE,
    daily.FEATURE,
    lessons.FEATURE,
    races.FEATURE,
    reviews.FEATURE,
)


def _default_menu(feature: TableFeature) -> Callable[[], Mapping[Section, list[Json]]]:
    if feature is puzzles.FEATURE:
        return lambda: {
            Section.TODAY: [button(in_context("button", "Mini"), action("mini"), style="primary")],
            Section.PUZZLES: [button(in_context("button", "Next puzzle"), action("puzzle"))],
        }
    if feature is races.FEATURE:
        return lambda: {Section.PUZZLES: [button(in_context("button", "Race alone"), action("race"))]}
    return dict


SCENES = {kind: buttons for feature in _FEATURES for kind, buttons in feature.boards.items()}
COMMANDS = {name: make for feature in _FEATURES for name, make in feature.commands.items()}
PANELS = {name: make for feature in _FEATURES for name, make in feature.panels.items()}
VIEWS: dict[type, Callable[[Any, PageAction], Json]] = {
    Review: lambda review, asked: review_scene.review_update(
        review, asked.number, is_own=asked.name != "best"
    )
} | {kind: draw for feature in _FEATURES for kind, draw in feature.views.items()}
MENUS = [(_default_menu(feature) if feature.menu is dict else feature.menu) for feature in _FEATURES]
