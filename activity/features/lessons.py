"""The tutorial at the table."""

from activity.features.base import BoardButtons, TableFeature
from activity.parts import Json, action, button
from bastion.core.views import Board
from bastion.features.lessons.commands import OpenLesson
from bastion.features.lessons.views import AboutLesson
from bastion.words import in_context


class LessonButtons(BoardButtons[AboutLesson]):
    def tools(self, board: Board, about: AboutLesson) -> list[Json]:
        return [
            *super().tools(board, about),
            button(in_context("button", "Leave"), action("leave"), icon="close"),
        ]

    def after_the_game(self, board: Board, about: AboutLesson) -> list[Json]:
        if about.number == about.out_of:
            return [button(in_context("button", "Play a real game"), action("leave"), style="primary")]
        return [
            button(
                in_context("button", "Next lesson"),
                action("lesson", number=about.number + 1),
                style="primary",
            )
        ]


FEATURE = TableFeature(
    boards={AboutLesson: LessonButtons()},
    commands={"lesson": lambda asking: OpenLesson(asking.action.number)},
)
