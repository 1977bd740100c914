"""A race's message in the channel."""

from discord import ButtonStyle

from bastion.core.views import Board
from bastion.features.races.views import AboutRace, Race, Racer
from bastion.words import _, in_context
from bastion.words.races import race_score
from cogs.kit.board_controls import Rows
from cogs.kit.clicks import click_id
from cogs.kit.markup import moment, name_of, place_mark
from cogs.kit.navigation import menu_button
from cogs.kit.screen import Control, Screen, button
from cogs.puzzles.controls import StepsControls

_LONGEST_NAME = 20  # so that ten racers fit a phone


def race_screen(race: Race) -> Screen:
    if race.is_over:
        lines = ["### " + _("Race · final standings")]
    else:
        lines = ["### " + _("Race"), _("Solve as many puzzles as you can in three minutes."), _entries(race)]
    if race.is_open and not race.is_full:
        first = button(in_context("button", "Join"), click_id("race", race.id), ButtonStyle.success)
    else:
        first = button(in_context("button", "Again"), click_id("rematch", race.id), ButtonStyle.success)
    refresh = button(in_context("button", "Refresh"), click_id("race-standings", race.id))
    rows = [[first, menu_button() if race.is_over else refresh]]
    return Screen(content="\n".join([*lines, *map(_line, race.racers)]), rows=rows, private=False)


def _entries(race: Race) -> str:
    if race.is_full or not race.is_open:
        return _("Joining has closed.")
    if race.closes_at is None:
        return _("Your clock starts when you tap Join.")
    return _("Your clock starts when you tap Join. Joining closes {when}.", when=moment(race.closes_at, "R"))


def _line(racer: Racer) -> str:
    who = name_of(racer.player_id, racer.name, _LONGEST_NAME)
    line = f"{place_mark(racer.place)} {who} · {race_score(racer.solved, racer.misses)}"
    return f"{line} ⏱️" if racer.is_running else line


class RaceControls(StepsControls[AboutRace]):
    def way_out(self, board: Board, about: AboutRace) -> Control:
        return button(in_context("button", "End game"), click_id("race-stop", board.id))

    def after_the_game(self, board: Board, about: AboutRace) -> Rows:
        again = button(in_context("button", "Again"), click_id("rematch", about.race_id), ButtonStyle.success)
        return [[again, menu_button()]]
