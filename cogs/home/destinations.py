"""The id of the control that opens each place that home leads to."""

from discord import ButtonStyle

from bastion.features.home.views import Destination
from bastion.words.home import destination_name
from cogs.kit.screen import Control, button

CLICK_IDS = {
    Destination.MINI: "mini",
    Destination.JOURNEY: "journey",
    Destination.FULL_DEAL: "daily",
    Destination.PLAY: "play",
    Destination.RESULTS: "results",
    Destination.RECORD: "record",
    Destination.PUZZLES: "puzzle",
    Destination.RACE: "race",
    Destination.TOGETHER: "together",
    Destination.NEW_GAME: "choose",
    Destination.RECENT_GAMES: "stats",
    Destination.TABLE: "table",
    Destination.REMINDER: "reminder",
    Destination.SETTINGS: "settings",
    Destination.PRIVACY: "privacy",
    Destination.HELP: "help",
    Destination.SETUP: "setup",
}


def destination_button(destination: Destination, *, is_next: bool = False) -> Control:
    style = ButtonStyle.primary if is_next else ButtonStyle.secondary
    return button(destination_name(destination), CLICK_IDS[destination], style)
