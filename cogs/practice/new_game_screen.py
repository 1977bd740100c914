"""Choosing a whole game with no typing."""

from datetime import date, timedelta

from bastion.engine.difficulty import Difficulty
from bastion.engine.rules import Variant
from bastion.features.home.views import Destination
from bastion.words import _
from bastion.words.days import day_name
from bastion.words.home import destination_name
from bastion.words.moves import game_name
from bastion.words.scores import difficulty_name
from cogs.kit.clicks import click_id
from cogs.kit.navigation import link_menu, menu_button
from cogs.kit.panel import panel
from cogs.kit.screen import MENU_LENGTH, Control, Screen, menu, option


def new_game_screen(today: date) -> Screen:
    deals = [each for variant in Variant for each in _deal_options(variant)]
    days = [today - timedelta(back) for back in range(1, MENU_LENGTH + 1)]
    return panel(
        destination_name(Destination.NEW_GAME),
        [
            _("Bastion has two free cells, Ten by One has one, and Fortress none."),
            "-# " + _("For a deal's number, use /play. For an older day, use /daily."),
        ],
        [
            [link_menu(_("A random deal"), deals)],
            [
                menu(
                    _("A past day's full deal"),
                    "past-daily",
                    [option(day_name(day), str(day)) for day in days],
                )
            ],
            [menu_button()],
        ],
    )


def _deal_options(variant: Variant) -> list[Control]:
    name = game_name(variant)
    graded = [
        option(f"{name} · {difficulty_name(each)}", click_id("choose", variant, each, False))
        for each in Difficulty
    ]
    take_back = option(
        f"{name} · {_('take-back')}",
        click_id("choose", variant, None, True),
        _("Let cards come back from home. The game stays out of your records."),
    )
    return [option(name, click_id("choose", variant, None, False)), *graded, take_back]
