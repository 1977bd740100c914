"""Races at the table."""

from activity.features.base import Asking, TableFeature
from activity.features.puzzles import StepsButtons, rules_tool
from activity.parts import Json, action, button
from bastion.core.views import Action, Board
from bastion.features.races.commands import JoinRace, PostRace, StopRacing
from bastion.features.races.views import AboutRace
from bastion.words import in_context


class RaceButtons(StepsButtons[AboutRace]):
    def tools(self, board: Board, about: AboutRace) -> list[Json]:
        if Action.STOP not in board.actions:
            return super().tools(board, about)
        return [rules_tool(), button(in_context("button", "End game"), action("stop"), icon="close")]

    def after_the_game(self, board: Board, about: AboutRace) -> list[Json]:
        return [
            button(in_context("button", "Again"), action("race"), style="primary"),
            button(in_context("button", "Menu"), action("menu")),
        ]


async def _race_alone(asking: Asking) -> JoinRace:
    race, _is_new = await asking.ask(PostRace(asking.language))
    return JoinRace(race.id)


FEATURE = TableFeature(
    boards={AboutRace: RaceButtons()},
    commands={"race": _race_alone, "stop": lambda asking: StopRacing(asking.board)},
)
