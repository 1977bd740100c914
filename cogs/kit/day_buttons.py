"""The buttons that open a day's Mini and its deal."""

from datetime import date

from discord import ButtonStyle

from bastion.words import in_context
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, button


def play_id(day: date) -> str:
    """Return the id of the deal's button, by which a post is also recognised in the channel's history."""
    return click_id("daily", day)


def play_buttons(day: date) -> list[Control]:
    return [
        button(in_context("button", "Mini"), click_id("mini", day), ButtonStyle.success),
        button(in_context("button", "Full deal"), play_id(day)),
    ]
