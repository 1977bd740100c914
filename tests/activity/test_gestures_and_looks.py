"""A gesture means what the finger meant, and the screen holds still and suits the device."""

import time

import pytest

from bastion.core.commands.moves import MakeMoves
from bastion.features.puzzles.commands import OpenMini, OpenPuzzle
from bastion.services.solver.puzzle_stock import FIRST_PUZZLE
from tests.activity.venue import ALICE, LayOut, winning_moves
from tests.club import Guest
from tests.months import solve_mini
from tests.puzzling import by_number, wrong_moves
from tests.support.browsing import PHONE, SMALL
from tests.workers import mini_of
from tests.world import FIRST_DAY

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Both cells are full, and columns 1 to 5, which lie under the top row, would take any card.
UNDER_THE_TOP_ROW = LayOut("- - - - - JHKH JSKS - - - QH QS")


@pytest.mark.parametrize("place", ["home", "a", "b"])
async def test_a_drop_goes_where_the_finger_is_and_not_where_the_card_hangs(venue, browse, place):
    window = await browse(await venue.link(ALICE, UNDER_THE_TOP_ROW), PHONE, by_touch=True)
    start = await window.position()
    card, target = [
        await window.page.locator(each).bounding_box()
        for each in ("[data-card=KH]", f'[data-place="{place}"]')
    ]
    await window.touch("touchStart", (card["x"] + card["width"] / 2, card["y"] + 15))
    await window.touch("touchMove", (target["x"] + 40, target["y"] + target["height"] - 6))
    await window.let_go()
    assert await window.position() == start == (await venue.board()).position
    assert await window.page.locator(".notice").count()


async def test_a_tap_on_undo_counts_straight_after_a_flick(venue, browse):
    window = await browse(await venue.link(), PHONE, by_touch=True)
    undo = await window.page.get_by_role("button", name="Undo").bounding_box()
    for _ in range(3):
        ((x, y), (to_x, to_y)), now = await window.points("9C", 8), time.time()
        await window.touch("touchStart", (x, y), at=now)
        for step in range(1, 7):
            point = x + (to_x - x) * step / 6, y + (to_y - y) * step / 6
            await window.touch("touchMove", point, at=now + step * 0.008)
        await window.touch("touchEnd", at=now + 0.05)
        await window.sees("1 move", "#facts")
        await window.touch("touchStart", (undo["x"] + 20, undo["y"] + 20))
        await window.touch("touchEnd")
        await window.page.wait_for_timeout(400)
        await window.settle()
        assert (await venue.board()).moves == 0


async def test_a_review_is_at_the_same_step_after_a_reconnection(venue, browse):
    window = await browse(await venue.link())
    await venue.door.do(ALICE, MakeMoves(None, ", ".join(map(str, winning_moves(1)))))
    await window.sees("You won")
    for label in ("Review", "Next", "Next"):
        await window.press(label)
    step, position = await window.page.inner_text("#lines"), await window.position()
    venue.relay.cut()
    await window.sees("Reconnecting", "#link")
    venue.relay.mend()
    await window.page.locator("#link:empty").wait_for(state="attached")
    assert (await window.page.inner_text("#lines"), await window.position()) == (step, position)
    await window.press("Next")
    assert await window.position() != position


@pytest.mark.parametrize("size", [SMALL, PHONE])
async def test_a_miss_leaves_the_header_as_tall_as_it_was(venue, browse, size):
    window = await browse(await venue.link(ALICE, OpenMini(None, skips_warm_up=True)), size)
    before = await window.page.locator("#board").bounding_box()
    start = await window.position()
    await window.drag(*wrong_moves(mini_of(FIRST_DAY), start)[0])
    await window.sees("1 miss", "#facts")
    assert (await window.page.locator("#board").bounding_box())["y"] == before["y"]


async def test_every_square_is_drawn_and_none_is_left_to_the_system_font(venue, browse):
    window = await browse(await venue.link(ALICE, OpenPuzzle()))
    for move in wrong_moves(by_number()[FIRST_PUZZLE], await window.position())[:3]:
        await window.drag(*move)
        await window.settle()
    await window.sees("🟥", "#facts")
    assert await window.page.locator("#facts .square", has_text="🟥").count() == 1


async def test_only_a_device_with_a_mouse_is_told_the_keys(venue, browse):
    window = await browse(await venue.link(), PHONE, by_touch=True)
    await window.press("Menu")
    await window.press("How to play")
    assert "Drag a card" in await window.page.inner_text("dialog")
    assert "Arrow keys" not in await window.page.inner_text("dialog")


async def test_a_day_in_the_calendar_opens_its_mini(venue, browse, club):
    await solve_mini(Guest(club, ALICE), misses=1)
    window = await browse(await venue.link(), PHONE, by_touch=True)
    await window.press("Menu")
    await window.press("Record")
    assert "1 miss" in await window.page.locator(".calendar .solved").get_attribute("aria-label")
    await window.page.locator(".calendar .solved").tap()
    await window.sees("Mini", "#title")
