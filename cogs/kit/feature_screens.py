"""What a feature's cog adds to the screens that features share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from discord import ButtonStyle

from bastion.core.command import Question
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import About, BoardId
from bastion.words.refusals import answer_labels, refusal_words
from cogs.kit.board_controls import BoardControls
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, Screen, button


@dataclass(kw_only=True)
class FeatureScreens:
    boards: dict[type[About], BoardControls[Any]] = field(default_factory=dict)
    # By the command that says yes to a question: the id of the button that sends it.
    agreeing: dict[type, Callable[[Any, BoardId], str]] = field(default_factory=dict)
    # By a refusal's code: the button that leads on from it.
    offers: dict[StrEnum, Callable[[Refusal], Control]] = field(default_factory=dict)

    def add(self, other: Self) -> None:
        self.boards |= other.boards
        self.agreeing |= other.agreeing
        self.offers |= other.offers

    def refusal_screen(self, refusal: Refusal) -> Screen:
        offer = self.offers.get(refusal.code)
        return Screen(content=refusal_words(refusal), rows=[[offer(refusal)] if offer else []])

    def answers(self, question: Question, board: BoardId) -> list[Control]:
        yes, no = answer_labels(question)
        agreeing = self.agreeing[type(question.go_ahead)](question.go_ahead, board)
        answers = [button(yes, agreeing, ButtonStyle.danger), button(no, click_id("board", board.game_id))]
        # No lies where the button that asked was, so that a doubled tap gives no game up.
        return answers if question.code is RefusalCode.WOULD_BE_HELP else answers[::-1]
