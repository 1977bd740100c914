"""The page, under real mouse, touch and key events."""

import os
import time
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import bastion
from bastion.core.commands.moves import MakeMoves
from bastion.engine.aids import collect
from bastion.features.accounts.commands.account import ChangeSetting, DeleteData
from bastion.features.puzzles.commands import OpenPuzzle
from bastion.services.solver.puzzle_stock import FIRST_PUZZLE
from tests.activity.layout import CUT_OFF, assert_nothing_is_cut_off_in_any_language
from tests.activity.venue import ALICE, BOB, LONGEST_COLUMN, RUN, winning_moves
from tests.puzzling import by_number, wrong_moves
from tests.support.browsing import DESKTOP, PHONE, SIDEWAYS, SMALL, SMALL_SIDEWAYS

pytestmark = pytest.mark.asyncio(loop_scope="session")

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_LAYOUT = """() => {
    const cards = [...document.querySelectorAll('[data-place="1"] [data-card]')];
    const indexes = cards.map((card) => card.querySelector(".pip").getBoundingClientRect());
    return {
        unseen: cards.filter((card, at) => {
            const {left, width, top, bottom} = indexes[at];
            const seen = (y) => card.contains(document.elementFromPoint(left + width / 2, y));
            return !seen(top + 1) || !seen(bottom - 1);
        }).length,
        smallestType: Math.min(...cards.map((c) => parseFloat(getComputedStyle(c.firstChild).fontSize))),
    };
}"""


def after(moves, deal=1):
    position = collect(bastion.deal(deal))[0]
    for move in moves:
        position = collect(position.play(move))[0]
    return position


async def test_a_whole_game_by_mouse_with_a_wrong_drop_and_a_celebration(venue, browse):
    window = await browse(await venue.link(), SIDEWAYS)
    assert "#" not in window.page.url
    await window.carry("9C", 1)
    assert await window.lit() == ["7", "8"]
    await window.let_go()
    await window.sees("9♣ can't go on 6♦: suits differ.")
    assert await window.position() == bastion.deal(1)

    *most, last = winning_moves(1)
    for move in most:
        await window.drag(*move)
        await window.settle()
    await window.page.emulate_media(reduced_motion="no-preference")
    await window.drag(*last)
    await window.sees(f"You won in {len(most) + 1} moves!")
    await window.page.locator("#celebration .card").first.wait_for(state="attached")
    assert (await venue.board()).position.is_won


async def test_a_whole_game_by_keyboard_with_each_move_announced(venue, browse):
    window = await browse(await venue.link(), SMALL)
    keys = window.page.keyboard
    for key in ("Tab", "Tab", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space"):
        await keys.press(key)
    await window.sees("Holding 9 of clubs. Places for it: column 8, column 7.", "#said")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        await keys.press(key)
    await window.sees("9 of clubs on 8 of clubs.", "#said")
    assert await window.page.evaluate("document.activeElement.dataset.card") == "9C"
    await keys.press("u")
    await window.sees("Undone: 9 of clubs on 8 of clubs.", "#said")

    for move in winning_moves(1):
        position = await window.position()
        for place in (position.place_of(move.card), move.to):
            await keys.press(str(place)[-1])
    await window.sees("cards went home. You won", "#said")
    assert not await window.page.locator("#celebration .card").count()  # the window asks for reduced motion


async def test_taps_and_runs_by_finger(venue, browse):
    window = await browse(await venue.link(ALICE, RUN), PHONE, by_touch=True)
    await window.drag("9H", 2)
    await window.settle()
    assert (await window.piles())["2"] == ["QS", "KS", "QH", "JH", "TH", "9H"]
    await window.press("Undo")
    await window.carry("9H", 3)
    assert await window.page.locator(".dragged").count() == 3
    await window.let_go()
    await window.press("In order: 5 moves")
    assert (await window.piles())["3"] == ["9H", "TH", "JH"]

    await window.tap("QH")
    await window.settle()
    assert (await window.piles())["1"][-1] == "QH"
    await window.press("Menu")
    await window.press("Settings")
    await window.press("Autoplay")
    await window.press("Close")
    await window.tap("QH")
    assert "b" in await window.lit()
    await window.tap(place="b")
    assert await window.position() == (await venue.board()).position
    assert (await window.piles())["b"] == ["QH"]


async def test_a_puzzle_by_finger_with_a_miss(venue, browse):
    window = await browse(await venue.link(ALICE, OpenPuzzle()), SMALL, by_touch=True)
    puzzle, start = by_number()[FIRST_PUZZLE], await window.position()
    wrong = wrong_moves(puzzle, start)[0]
    await window.drag(*wrong)
    await window.sees("💡")
    assert [await window.page.locator(mark).count() for mark in (".aim", "#arrows .tried")] == [0, 1]
    assert await window.page.locator(".ruled-out").count()
    assert await window.position() == start
    while not (position := await window.position()).is_won:
        card, place = puzzle.right_move(position)
        await window.tap(card)
        assert str(place) in await window.lit() and await window.position() == position
        await window.tap(place=place)
        assert await window.position() != position
    await window.sees("Solved!")
    await window.sees("1 miss")


async def test_moves_land_before_any_answer_and_a_refusal_takes_back_the_rest(venue, browse):
    window = await browse(await venue.link())
    first, second, third = winning_moves(1)[:3]
    venue.relay.answers_pass.clear()
    for card, place in (first, second, ("QS", 9), third):
        await window.drag(card, place)
        assert (await window.piles())[str(place)][-1] == str(card)
    await window.sees("Saving", "#saving")
    venue.relay.answers_pass.set()
    await window.sees("Q♠ can't go on 6♠")
    assert await window.position() == after([first, second]) == (await venue.board()).position


async def test_it_reconnects_and_says_whether_the_last_move_was_saved(venue, browse):
    window = await browse(await venue.link())
    moves = winning_moves(1)
    for played, loss in enumerate(("loses_requests", "loses_answers")):
        setattr(venue.relay, loss, True)
        await window.drag(*moves[played])
        while loss == "loses_answers" and (await venue.board()).moves == played:
            await window.page.wait_for_timeout(20)
        venue.relay.cut()
        await window.sees("may not be saved", "#link")
        await venue.restart()
        venue.relay.mend()
        await window.settle()
        await window.sees("Your last move is saved.")
        assert (await venue.board()).moves == played + 1

    await window.page.reload()
    await window.settle()
    await venue.door.do(ALICE, MakeMoves(None, str(moves[2])))
    await window.sees("3 moves", "#facts")
    assert await window.position() == after(moves[:3])
    await venue.door.do(ALICE, DeleteData())
    await window.sees("Type /table", "#reason")
    assert not await window.page.locator("[data-card]").count()


async def test_new_game_shows_the_game_that_would_go_even_across_a_reconnect(venue, browse):
    window = await browse(await venue.link())
    await window.drag("9C", 8)
    practice = await window.position()
    for label in ("Menu", "Full deal", "Menu", "New game", "New"):
        await window.press(label)
    await window.sees("deal 1", "#title")
    await venue.restart()
    await window.sees("Reconnecting", "#link")
    await window.page.locator("#link:empty").wait_for(state="attached")
    assert await window.position() == practice
    await window.press("Start new game")
    await window.sees("Review")


async def test_the_longest_column_can_be_read_at_every_size(venue, browse):
    window = await browse(await venue.link(ALICE, LONGEST_COLUMN))
    assert len((await window.piles())["1"]) == 18
    assert (await window.page.locator("[data-card=KS]").bounding_box())["width"] >= 56
    for size in (SMALL, SMALL_SIDEWAYS, PHONE, SIDEWAYS, DESKTOP):
        await window.resize(size)
        layout = await window.page.evaluate(_LAYOUT)
        assert layout["smallestType"] >= 14 and not layout["unseen"], size
        assert not await window.page.evaluate(CUT_OFF, [0, 0]), size


async def test_nothing_is_cut_off_in_any_language_or_lies_outside_the_safe_area(venue, browse):
    window = await browse(await venue.link(), SMALL)
    await window.press("Menu")
    await window.press("Full deal")
    await assert_nothing_is_cut_off_in_any_language(venue, window)
    for side in ("left", "right"):
        await window.page.evaluate(
            f"document.documentElement.style.setProperty('--discord-safe-area-inset-{side}', '47px')"
        )
    await window.resize(SIDEWAYS)
    await window.press("Menu")
    assert not await window.page.evaluate(CUT_OFF, [47, 47])


async def test_a_touch_lights_the_neighbours_and_only_a_meant_one_plays(venue, browse):
    async def marked(name):
        return sorted(await window.page.locator(name).evaluate_all("all => all.map(c => c.dataset.card)"))

    async def press(point, start, end):
        await window.touch("touchStart", point, at=now + start)
        await window.touch("touchEnd", at=now + end)

    window = await browse(await venue.link(), PHONE, by_touch=True)
    assert await marked(".wanted") == ["AC", "AD", "AH", "AS"]
    await window.tap("7H")
    assert await marked(".neighbour") == ["6H", "8H"]
    assert (await window.page.inner_text("#tip")).replace("\ufe0e", "") == "7♥ goes on 6♥ or 8♥."
    assert not await window.page.locator(".notice").count()

    ((x, y), target), now = await window.points("9C", 8), time.time()
    await press((x, y), 0, 0.8)  # a long look
    await window.page.mouse.click(x, y, button="right")
    await window.carry("9C", 8)
    await window.touch("touchStart", target, (x, y))
    await window.let_go()
    await window.page.mouse.move(x, y)
    await window.page.mouse.down()
    await window.page.mouse.move(*target)
    await window.page.mouse.click(*target, button="right")
    await window.page.mouse.up()
    assert await window.position() == bastion.deal(1)

    now = time.time() + 1
    await press((x, y), 0, 0.04)
    await window.settle()
    await press((x + 6, y), 0.19, 0.23)  # on the 7♦, which could now go on the 8♦
    await window.settle()
    assert (await venue.board()).moves == 1 and not await marked(".selected")


async def test_shortcuts_on_a_russian_layout_and_the_focus_after_the_menu(venue, browse):
    async def press(key, code, modifiers=0):
        await keys.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        )
        await window.settle()

    window = await browse(await venue.link(ALICE, RUN))
    keys, start = await window.page.context.new_cdp_session(window.page), await window.position()
    for undo in (("г", "KeyU"), ("я", "KeyZ", 2)):
        await press("2", "Digit2")
        await press("ф", "KeyA")
        assert (await window.piles())["a"] == ["QH"]
        await press(*undo)
        assert await window.position() == start
    await window.page.focus("#menu")
    await press("ь", "KeyM")
    for key in ("Tab", "Enter"):
        await window.page.keyboard.press(key)
    await window.sees("Mini", "#title")
    assert await window.page.locator("#board :focus").count()


async def test_the_device_keeps_its_felt_and_sound_and_art_comes_after_the_board(venue, browse):
    window = await browse()
    await window.page.add_init_script("window.buzzes = 0; navigator.vibrate = () => ++buzzes")
    await window.visit(await venue.link())
    await window.page.locator("[data-card=QS] img").wait_for()
    late = """performance.getEntriesByType("resource").filter(({name}) => /art|sound/.test(name))
        .map((each) => each.startTime >= performance.getEntriesByName("playable")[0].startTime)"""
    await window.page.wait_for_function(f"{late}.length === 13")
    assert all(await window.page.evaluate(late))
    await window.drag("9C", 8)
    for label in ("Menu", "Settings", "Blue", "Sound", "Close", "Undo"):
        await window.press(label)
    assert await window.page.evaluate("buzzes") == 1
    await window.page.reload()
    await window.settle()
    assert await window.page.get_attribute("html", "data-felt") == "blue"


async def test_an_empty_column_shows_in_forced_colours(venue, browse):
    window = await browse(await venue.link(ALICE, RUN))
    await window.page.emulate_media(forced_colors="active")
    picture = Image.open(BytesIO(await window.page.locator('[data-place="5"] .spot').screenshot()))
    darkest, lightest = picture.convert("L").getextrema()
    assert lightest - darkest > 200


@pytest.mark.skipif(not AXE.exists() and not os.environ.get("CI"), reason="needs `make node_modules`")
async def test_axe_finds_nothing(venue, browse):
    async def violations():
        found = await window.page.evaluate("axe.run({resultTypes: ['violations']})")
        return [(rule["id"], [node["html"][:80] for node in rule["nodes"]]) for rule in found["violations"]]

    window = await browse(await venue.link(BOB), PHONE)
    await window.page.evaluate(AXE.read_text() + ";0")
    assert not await violations()
    await venue.door.do(BOB, ChangeSetting("cards", "high-contrast"))
    await window.page.emulate_media(color_scheme="dark")
    await window.page.locator("html[data-theme=high-contrast]").wait_for()
    await venue.door.do(BOB, MakeMoves(None, ", ".join(map(str, winning_moves(1)))))
    await window.sees("You won")
    assert not await violations()
    await window.press("Menu")
    await window.press("New game")
    assert not await violations()
