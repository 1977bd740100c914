"""Controls that lead from one screen to another."""

from collections.abc import Sequence

from bastion.engine.rules import Variant
from bastion.words import _, in_context
from bastion.words.moves import game_name
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, button, menu, option

LINK_MENU = "go"


def menu_button() -> Control:
    """Return the button that opens the home screen."""
    return button(in_context("button", "Menu"), "menu")


def link_menu(placeholder: str, options: Sequence[Control], name: str = "") -> Control:
    """Return a select whose options' values are button ids. A second one on a screen needs a `name`."""
    return menu(placeholder, click_id(LINK_MENU, name) if name else LINK_MENU, options)


def record_menu(current_id: str) -> Control:
    """Return the select that switches between a player's records."""
    records = {"mini-stats": _("Your Mini record"), "puzzle-stats": _("Your puzzles")} | {
        click_id("stats", variant): _("Your {game} record", game=game_name(variant)) for variant in Variant
    }
    options = [option(label, each, chosen=each == current_id) for each, label in records.items()]
    return link_menu(_("Your record"), options)
