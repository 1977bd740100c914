"""The home screen: today at a glance, a few buttons, and one select for the rest."""

import zlib
from collections.abc import Set

from bastion.features.home.views import Destination, Home
from bastion.words import _
from bastion.words.home import destination_detail, destination_name, home_lines, home_title, week_words
from cogs.home.destinations import CLICK_IDS, destination_button
from cogs.kit.navigation import link_menu
from cogs.kit.screen import Screen, Upload, in_rows, option


def home_screen(home: Home, picture: bytes | None, unusable: Set[Destination]) -> Screen:
    buttons = [destination_button(each, is_next=each is home.next_thing) for each in home.main]
    more = [
        option(destination_name(each), CLICK_IDS[each], destination_detail(each))
        for each in home.more
        if each not in unusable
    ]
    return Screen(
        title=home_title(home),
        text="\n".join([*home_lines(home), *([] if picture else [week_words(home)])]),
        picture=Upload(picture, f"home-{zlib.crc32(picture)}.png", week_words(home)) if picture else None,
        rows=[*in_rows(buttons), [link_menu(_("More: puzzles, races, settings…"), more)]],
    )
