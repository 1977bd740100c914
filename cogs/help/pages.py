"""The pages of /help."""

from enum import StrEnum

from discord import ButtonStyle

from bastion.words import _, in_context, language, later
from cogs.accounts.privacy_screens import contact_line, policy_button
from cogs.kit.clicks import click_id
from cogs.kit.operator import Operator
from cogs.kit.panel import panel
from cogs.kit.screen import Screen, Upload, button
from renderer import Theme
from renderer.rules_picture import draw_rules


class Topic(StrEnum):
    RULES = "rules"
    NOTATION = "notation"
    STRATEGY = "strategy"
    COMMANDS = "commands"


_PAGES = {
    Topic.RULES: [
        later("**Send all 52 cards home**, Ace to King in each suit. A column's top card can move:"),
        later("- onto the **same suit, one rank up or down** (never King on Ace)"),
        later("- into an empty **cell**, and out again"),
        later("- into an **empty column**"),
        "",
        later(
            "Cards in solid colour go home next. Going home is free, and **par** is the fewest other moves "
            "that win."
        ),
        later("Fortress is the same with no cells, and Ten by One with one."),
        later("Try a Puzzle, take the Tutorial, or just /play."),
    ],
    Topic.NOTATION: [
        later("Type moves with /move."),
        later("`7h` does what a tap would"),
        later("`7h on 8h` onto that card"),
        later("`7h to 3` to column 3"),
        later("`7h to a` to cell a"),
        later("`7h home`, `7h cell`, `7h empty`"),
        later("`3 to 5` the top card of column 3"),
        later("`5h to 3` a run, from 5♥ to the top"),
        later("`5h to 3 in order` without reversing it"),
        later("`7h, 2c, 3 to 5` several moves: all are played, or none"),
    ],
    Topic.STRATEGY: [
        later("- Start by looking for Aces, and for neighbours that are both on top."),
        later("- Clear the two cells early, and try to keep one free."),
        later("- A parked card can come back on either of its neighbours."),
        later("- An empty column can turn a whole run over, card by card."),
        later("- Aces and Kings have only one neighbour, so they are poor cards to build on."),
        later(
            "- A tap goes home if it can, then onto a neighbour, then to a cell, then to an empty column. "
            "The menu has every other move."
        ),
        later("- Undo is free. If you're lost, /hint names the move that did it."),
        later(
            "- With take-back (`/play take_back:True`), the menu can bring a card back from home into an "
            "empty column. Such games stay out of your records."
        ),
    ],
}


def help_screen(topic: Topic, theme: Theme, operator: Operator, command_lines: list[str]) -> Screen:
    names = {
        Topic.RULES: in_context("button", "Rules"),
        Topic.NOTATION: in_context("button", "Notation"),
        Topic.STRATEGY: in_context("button", "Strategy"),
        Topic.COMMANDS: in_context("button", "Commands"),
    }
    tabs = [button(name, click_id("help", each), enabled=each is not topic) for each, name in names.items()]
    tutorial = button(in_context("button", "Tutorial"), click_id("lesson", 1), ButtonStyle.primary)
    puzzle = button(in_context("button", "Puzzle"), "puzzle", ButtonStyle.success)
    picture = _rules_picture(theme) if topic is Topic.RULES else None
    return panel(
        f"Bastion · {names[topic]}",
        [*(line and _(line) for line in _PAGES.get(topic, command_lines)), f"-# {contact_line(operator)}"],
        [tabs[:3], [tabs[3], tutorial, puzzle], [policy_button(operator)]],
        picture,
    )


def _rules_picture(theme: Theme) -> Upload:
    in_words = _(
        "Cards go home by suit from the Ace, build up or down in suit, and fit any empty cell or column."
    )
    return Upload(draw_rules(theme), f"rules-{theme}-{language()}.png", in_words)
