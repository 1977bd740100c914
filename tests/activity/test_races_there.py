"""Races at the table."""

from datetime import timedelta

import pytest

from bastion.features.puzzles.commands import OpenPuzzle
from bastion.features.races.commands import JoinRace, PostRace, SeeRace
from tests.activity.layout import assert_nothing_is_cut_off_in_any_language
from tests.activity.solving import in_hand, solve
from tests.activity.venue import ALICE
from tests.support.browsing import SMALL

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_race_joined_in_the_chat_is_run_at_the_table(venue, app, clock):
    guest = await venue.sit(ALICE, OpenPuzzle())
    race, _ = await venue.door.do(ALICE, PostRace("en"))
    await venue.door.do(ALICE, JoinRace(race.id))
    assert (await guest.on_event())["scene"]["seconds"] == 180
    await solve(guest, venue, app)
    clock.now += timedelta(seconds=180)
    puzzle, position = await in_hand(venue, app)
    assert "refused" in await guest.move(*puzzle.right_move(position))
    assert guest.note.startswith("Your race is over 1 solved") and "seconds" not in guest.scene
    assert [racer.solved for racer in (await venue.door.do(ALICE, SeeRace(race.id))).racers] == [1]

    await guest.press("Again")
    question = (await guest.press("End game"))["panel"]
    await guest.request(question["groups"][0]["buttons"][-1]["action"])
    assert "Your best: 1." in guest.note


async def test_a_race_from_the_menu_has_a_clock_and_fits_a_small_phone(venue, browse):
    window = await browse(await venue.link(), SMALL)
    await window.press("Menu")
    await window.press("Race")
    await window.sees(":", "#clock")
    await assert_nothing_is_cut_off_in_any_language(venue, window)
