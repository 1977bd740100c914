"""The panel of a player's settings."""

from bastion.core.preferences import Preferences
from bastion.features.home.views import Destination
from bastion.words import _, languages
from bastion.words.accounts import DECKS, SWITCHES
from cogs.home.destinations import destination_button
from cogs.kit.clicks import click_id
from cogs.kit.cog import AS_DISCORD
from cogs.kit.navigation import link_menu, menu_button
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, menu, option
from renderer.as_preferred import theme_named


def settings_screen(preferences: Preferences) -> Screen:
    states = {name: getattr(preferences, name) for name in SWITCHES}
    decks = [
        option(_(label), deck, chosen=deck == theme_named(preferences.cards)) for deck, label in DECKS.items()
    ]
    names = {AS_DISCORD: _("Follow Discord")} | languages()
    language_options = [
        option(name, code, chosen=code == preferences.language) for code, name in names.items()
    ]
    return panel(
        _("Your settings"),
        [_state_words(name, is_on) for name, is_on in states.items()],
        [
            [link_menu(_("Turn one on or off"), [_switch(name, is_on) for name, is_on in states.items()])],
            [menu(_("Cards"), "cards", decks)],
            [menu(_("Language"), "language", language_options)],
            [destination_button(Destination.PLAY), menu_button()],
        ],
    )


def _switch(name: str, is_on: bool) -> Control:
    return option(_state_words(name, is_on), click_id("set", name, not is_on), _(SWITCHES[name][1]))


def _state_words(name: str, is_on: bool) -> str:
    setting = _(SWITCHES[name][0])
    return (
        "✅ " + _("{setting}: on", setting=setting) if is_on else "⬜ " + _("{setting}: off", setting=setting)
    )
