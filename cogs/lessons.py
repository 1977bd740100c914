"""The tutorial."""

from discord import ButtonStyle, Interaction

from bastion.core.views import Board
from bastion.features.lessons.commands import OpenLesson
from bastion.features.lessons.views import AboutLesson
from bastion.words import in_context
from cogs.kit.board_controls import BoardControls, Rows
from cogs.kit.clicks import click_id
from cogs.kit.cog import BastionCog
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.router import on_click
from cogs.kit.screen import Control, button


class LessonControls(BoardControls[AboutLesson]):
    def last_row(self, board: Board, about: AboutLesson, table: list[Control]) -> list[Control]:
        return [
            *super().last_row(board, about, table),
            button(in_context("button", "Leave tutorial"), "resume"),
        ]

    def after_the_game(self, board: Board, about: AboutLesson) -> Rows:
        if about.number < about.out_of:
            label, onward = in_context("button", "Next lesson"), click_id("lesson", about.number + 1)
        else:
            label, onward = in_context("button", "Play a real game"), "resume"
        return [[button(label, onward, ButtonStyle.primary)]]


class LessonsCog(BastionCog):
    screens = FeatureScreens(boards={AboutLesson: LessonControls()})

    @on_click("lesson")
    async def lesson(self, interaction: Interaction, number: int) -> None:
        await self.dispatcher.play(interaction, OpenLesson(number))
