"""The buttons that open a day's Mini, its deal and its results."""

from datetime import date

from discord import ButtonStyle

from bastion.features.rankings.views import Contest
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


def results_button(day: date | None = None, contest: Contest | None = None) -> Control:
    """Make the button for Results. With a day they come as a new message, so that a won board stays."""
    return button(in_context("button", "Results"), click_id("results", day, contest) if day else "results")
