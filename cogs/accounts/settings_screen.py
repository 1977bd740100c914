"""The panel of a player's settings."""

from discord import ButtonStyle

from bastion.core.preferences import Preferences
from bastion.words import _, in_context, language, languages
from bastion.words.accounts import DECKS, SWITCHES
from cogs.kit.clicks import click_id
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, button, menu, option
from renderer.as_preferred import theme_named


def settings_screen(preferences: Preferences) -> Screen:
    buttons = [_switch(name, getattr(preferences, name)) for name in SWITCHES]
    decks = [
        option(_(label), deck, chosen=deck == theme_named(preferences.cards)) for deck, label in DECKS.items()
    ]
    lines = [f"-# **{_(label)}** · {_(meaning)}" for label, meaning in SWITCHES.values()]
    return panel(
        _("Your settings"),
        [
            *lines,
            _(
                "-# **Language** · {language}. Change it with `/settings language:`.",
                language=languages()[language()],
            ),
            _("Tap one to change it. /board brings back your game."),
        ],
        [*(buttons[at : at + 2] for at in range(0, len(buttons), 2)), [menu(_("Cards"), "cards", decks)]],
    )


def _switch(name: str, is_on: bool) -> Control:
    setting, flip = _(SWITCHES[name][0]), click_id("set", name, not is_on)
    if is_on:
        return button(in_context("button", "{setting}: on", setting=setting), flip, ButtonStyle.success)
    return button(in_context("button", "{setting}: off", setting=setting), flip)
