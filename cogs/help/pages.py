"""The pages of /help."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from discord import app_commands

from bastion.features.home.views import Destination
from bastion.words import _, language, later
from bastion.words.home import destination_name
from cogs.accounts.privacy_screens import contact_line, policy_button
from cogs.home.destinations import destination_button
from cogs.kit.clicks import click_id
from cogs.kit.navigation import link_menu, menu_button
from cogs.kit.operator import Operator
from cogs.kit.panel import panel
from cogs.kit.screen import Screen, Upload, option
from renderer import Theme
from renderer.rules_picture import draw_rules

SlashCommand = app_commands.Command[Any, ..., Any]


class Topic(StrEnum):
    START = "start"
    RULES = "rules"
    NOTATION = "notation"
    STRATEGY = "strategy"
    COMMANDS = "commands"


_NAMES = {
    Topic.START: later("Start here"),
    Topic.RULES: later("Rules"),
    Topic.STRATEGY: later("Strategy"),
    Topic.NOTATION: later("Notation"),
    Topic.COMMANDS: later("Commands"),
}
_PAGES = {
    Topic.START: [
        later("The **Mini** is today's three-minute solitaire puzzle, the same for everyone."),
        later("Tap a card, then where it goes."),
        later("/bastion shows your streak, and leads to everything else."),
    ],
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
            "**Elsewhere** sends it on to its next place."
        ),
        later("- Undo is free. If you're lost, /hint names the move that did it."),
    ],
}


def help_screen(topic: Topic, theme: Theme, operator: Operator, commands: Sequence[SlashCommand]) -> Screen:
    lines = (
        _command_lines(commands) if topic is Topic.COMMANDS else [line and _(line) for line in _PAGES[topic]]
    )
    topics = [option(_(name), click_id("help", each), chosen=each is topic) for each, name in _NAMES.items()]
    onward = [destination_button(Destination.MINI, is_next=True), destination_button(Destination.JOURNEY)]
    title = f"Bastion · {_(_NAMES[topic])}"
    rows = [[*onward, menu_button()], [link_menu(destination_name(Destination.HELP), topics)]]
    if topic is not Topic.START:
        return panel(title, lines, rows)
    lines.append(f"-# {contact_line(operator)}")
    return panel(title, lines, [*rows, [policy_button(operator)]], _rules_picture(theme))


def _command_lines(commands: Sequence[SlashCommand]) -> list[str]:
    def names(*, for_admins: bool) -> str:
        return " ".join(f"/{each.name}" for each in commands if bool(each.default_permissions) is for_admins)

    return [
        _("/bastion leads to everything. The other commands are short cuts. Type `/` to see what each does."),
        "",
        names(for_admins=False),
        "",
        _("For admins: {commands}", commands=names(for_admins=True)),
    ]


def _rules_picture(theme: Theme) -> Upload:
    in_words = _(
        "Cards go home by suit from the Ace, build up or down in suit, and fit any empty cell or column."
    )
    return Upload(draw_rules(theme), f"rules-{theme}-{language()}.png", in_words)
