"""A channel's board at the table."""

from dataclasses import replace

from activity.features.base import BoardButtons, TableFeature, tool
from activity.parts import Json, action, button, plain_lines
from bastion.core.views import Action, Board
from bastion.features.together.commands import EndTogether, StartTogether
from bastion.features.together.views import AboutTogether, TurnKind
from bastion.words import boards, in_context
from bastion.words.together import wait_words


class TogetherButtons(BoardButtons[AboutTogether]):
    def tools(self, board: Board, about: AboutTogether) -> list[Json]:
        end = button(in_context("button", "End game"), action("end-together"), icon="close")
        return [
            tool(board, Action.HINT, in_context("button", "Hint"), "i"),
            *([end] if about.may_end else []),
        ]

    def offers(self, board: Board, about: AboutTogether) -> list[Json]:
        return [] if about.wait else super().offers(board, about)

    def extras(self, board: Board, about: AboutTogether) -> Json:
        extras: Json = {}
        if (news := about.news) and news.kind is TurnKind.LIFE and news.move and not board.ending:
            extras["marks"] = {"tried": [str(news.move.card), str(news.move.to)]}
        if about.wait:
            # When the clock runs out, the page asks for the board again.
            others = replace(about, waiters=[each for each in about.waiters if not each.is_own])
            wait = wait_words(about.wait)
            lines = plain_lines([boards.prompt(replace(board, about=others)), wait])
            extras |= {"ways": {}, "instead": wait, "lines": lines, "seconds": about.wait.seconds}
        return extras

    def after_the_game(self, board: Board, about: AboutTogether) -> list[Json]:
        again = action("together", variant=about.variant)
        return [
            button(in_context("button", "Again"), again, style="primary"),
            button(in_context("button", "Menu"), action("menu")),
        ]


FEATURE = TableFeature(
    boards={AboutTogether: TogetherButtons()},
    commands={
        "together": lambda asking: StartTogether(asking.language, variant=asking.action.variant),
        "end-together": lambda asking: EndTogether(asking.board._replace(revision=None)),
    },
)
