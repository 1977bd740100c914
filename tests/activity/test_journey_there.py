"""The Journey at the table."""

import pytest

import bastion
from bastion.features.journey.commands import OpenLevel
from tests.activity.venue import labels
from tests.features.journey.playing import line_of, paid_moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_menu_leads_to_the_next_level_and_its_win_to_the_one_after(venue):
    guest = await venue.sit()
    await guest.open("Journey")
    await guest.play(paid_moves(1))
    assert guest.note.count("⭐") == 3
    await guest.press("Next")
    assert guest.scene["title"].startswith("Level 2")


async def test_a_chapter_opens_with_its_animation_and_the_map_shows_the_castle(venue):
    guest = await venue.sit(deal=OpenLevel(20))
    await guest.play(paid_moves(20))
    opening = (await guest.press("Next"))["panel"]
    assert opening["picture"]["src"].startswith("data:image/gif")
    await guest.press("Play", opening)
    assert guest.scene["title"] == "Level 21 · Reverse a run"
    castle = (await guest.press("Map"))["panel"]
    assert "3/30" in castle["picture"]["alt"] and {"Level 21", "Level 30"} <= set(labels(castle))


async def test_missing_par_twice_offers_rewind_which_marks_the_move(venue):
    guest = await venue.sit(deal=OpenLevel(30))
    await guest.do("type", text=line_of(30, detours=1))
    await guest.press("Again")
    await guest.do("type", text=line_of(30, detours=1))
    await guest.press("Rewind")
    assert "Rewound" in guest.note and guest.scene["marks"]["tried"]


async def test_in_a_browser_a_win_leads_through_the_opening_and_the_map_to_a_level(venue, browse):
    window = await browse(await venue.link(deal=OpenLevel(20)))
    for move in paid_moves(20):
        await window.drag(*move)
    await window.sees("Solved")
    await window.press("Next")
    await window.sees("Chapter 3", "#panel")
    await window.press("Play")
    await window.sees("Level 21", "#title")
    await window.press("Map")
    await window.sees("Level 30", "#panel")
    assert await window.position() == bastion.level(21).position
