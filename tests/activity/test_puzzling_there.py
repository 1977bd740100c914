"""The Mini, rated puzzles and races, at the table."""

from datetime import timedelta

import pytest

from bastion.engine.puzzles import Puzzle
from bastion.features.puzzles.commands import OpenPuzzle
from bastion.features.races.commands import JoinRace, PostRace, SeeRace
from tests.activity.venue import ALICE
from tests.puzzling import wrong_moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def in_hand(venue, app):
    board = await venue.board()
    (stored,) = await app.db.row("SELECT puzzles FROM games WHERE id = $1", (board.id.game_id,))
    return Puzzle.read(stored.split("\n")[getattr(board.about, "puzzle", 1) - 1]), board.position


async def solve(guest, venue, app):
    title = guest.scene["title"]
    while guest.scene["state"] == "playing" and guest.scene["title"] == title:
        puzzle, position = await in_hand(venue, app)
        await guest.play([puzzle.right_move(position)])


async def test_a_puzzles_scene_gives_nothing_away_and_a_tap_never_guesses(venue, app):
    guest = await venue.sit()
    await guest.open("Next puzzle")
    _, position = await in_hand(venue, app)
    ways = [(card, way["to"]) for card, ways in guest.scene["ways"].items() for way in ways if len(way) == 1]
    assert ways == [(str(card), str(to)) for card, to in position.legal_moves()]
    assert not guest.scene["autoplay"] and "hint" not in guest.scene
    assert all(len(guest.scene["ways"][card]) == 1 for card in guest.scene["taps"])
    await solve(guest, venue, app)
    assert "Solved!" in guest.note and "Your rating" in guest.note
    await guest.press("Full game")
    assert guest.scene["title"] == "Bastion · deal 1"


async def test_the_mini_asks_before_a_hint_and_plays_on_after_three_misses(venue, app):
    guest = await venue.sit()
    await guest.open("Mini")
    assert "with help" in (await guest.press("Hint"))["panel"]["title"]
    wrong = wrong_moves(*await in_hand(venue, app))[0]
    answers = [(await guest.move(*wrong))["refused"] for _ in range(3)]
    assert "Try again" in answers[1] and "so I played" in answers[2]
    await solve(guest, venue, app)
    assert "3 misses" in guest.note and "streak" in guest.note
    await guest.press("Full deal")
    assert guest.scene["title"].startswith("Daily") and "unranked" not in guest.scene["facts"]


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

    await guest.press("Race alone")
    question = (await guest.press("Stop racing"))["panel"]
    await guest.request(question["groups"][0]["buttons"][-1]["action"])
    assert "Your best: 1." in guest.note
