"""The Mini and rated puzzles, at the table."""

import pytest

from bastion.engine.puzzles import advise
from tests.activity.solving import in_hand, solve
from tests.puzzling import distinct_wrong_moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_puzzles_scene_gives_nothing_away_and_a_tap_never_guesses(venue, app):
    guest = await venue.sit()
    await guest.open("Puzzles")
    _, position = await in_hand(venue, app)
    ways = [(card, way["to"]) for card, ways in guest.scene["ways"].items() for way in ways if len(way) == 1]
    assert ways == [(str(card), str(to)) for card, to in position.legal_moves()]
    assert not guest.scene["autoplay"] and "hint" not in guest.scene
    assert all(len(guest.scene["ways"][card]) == 1 for card in guest.scene["taps"])
    await solve(guest, venue, app)
    assert "Solved!" in guest.note and "Your rating" in guest.note
    await guest.open("Play")
    assert guest.scene["title"] == "Bastion · deal 1"


async def test_the_mini_asks_before_a_hint_and_plays_on_after_three_misses(venue, app):
    guest = await venue.sit()
    await guest.open("Mini")
    assert guest.scene["title"] == "Warm-up 1 of 3"
    await guest.press("Skip")
    assert "ranks below" in (await guest.press("Hint"))["panel"]["title"]
    assert "miss" in " ".join((await guest.press("Rules"))["panel"]["lines"])
    first, second, third = distinct_wrong_moves(*await in_hand(venue, app))[:3]
    assert "💡" in (await guest.move(*first))["refused"]
    assert set(guest.scene["marks"]) == {"tried", "ruled_out"} and guest.scene["marks"]["ruled_out"]
    await guest.move(*second)
    advice, marks = advise(*await in_hand(venue, app)), guest.scene["marks"]
    assert (marks["aim"], marks["to_move"]) == (str(advice.aim.card), str(advice.move.card))
    assert marks["tried"] == list(map(str, second))
    assert "so I played" in (await guest.move(*third))["refused"] and "marks" not in guest.scene
    await solve(guest, venue, app)
    assert "3 misses" in guest.note and "streak" in guest.note
    assert (await guest.press("Solution"))["panel"]["picture"]["src"].startswith("data:image/gif")
    offers = [each["label"] for each in guest.scene["offers"]]
    assert offers == ["Results", "Share", "Solution", "Journey", "Remind me", "Menu"]
    assert "DM at 19:00" in (await guest.press("Remind me"))["panel"]["lines"][0]
    await guest.open("Mini")
    await guest.press("Full deal")
    assert guest.scene["title"].startswith("Full deal") and "unranked" not in guest.scene["facts"]


async def test_the_warm_up_leads_straight_into_the_mini(venue, app):
    guest = await venue.sit()
    await guest.open("Mini")
    for _ in range(3):
        await solve(guest, venue, app)
    assert guest.scene["title"].startswith("Mini") and "You're ready" in guest.note
