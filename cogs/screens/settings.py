"""The settings panel."""

from discord import ButtonStyle

from bastion.play.preferences import Preferences
from cogs.kit.clicks import click_id
from cogs.kit.screen import Screen, button, menu, option
from cogs.screens.board import theme_of
from cogs.screens.panel import panel
from renderer import Theme

SWITCHES = {
    "autoplay": ("Autoplay", "One tap moves a card. Off: tap it, then where it goes."),
    "winnable": ("Winnable", "Random deals can always be won."),
    "auto_collect": ("Auto-collect", "Cards go home by themselves."),
    "auto_complete": ("Auto complete", "Finishes the game once it is sorted."),
    "coach": ("Coach", "Says if you can still win. Counts as aided; never in the daily."),
    "rankings": ("Rankings", "You appear on leaderboards."),
    "public": ("Public boards", "The channel can watch your practice games."),
    "text_board": ("Text board", "Words instead of the picture, for screen readers."),
}


def settings_screen(preferences: Preferences) -> Screen:
    buttons = []
    for name, (label, _) in SWITCHES.items():
        is_on = getattr(preferences, name)
        style = ButtonStyle.success if is_on else ButtonStyle.secondary
        buttons.append(
            button(f"{label}: {'on' if is_on else 'off'}", click_id("set", name, not is_on), style)
        )
    themes = [
        option(f"{theme.capitalize()} cards", theme, chosen=theme is theme_of(preferences)) for theme in Theme
    ]
    lines = [f"-# **{label}** · {meaning}" for label, meaning in SWITCHES.values()]
    return panel(
        "Your settings",
        [*lines, "Tap one to change it. /board brings back your game."],
        [*(buttons[at : at + 2] for at in range(0, len(buttons), 2)), [menu("Cards", "cards", themes)]],
    )
