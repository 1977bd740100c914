"""The page, under real mouse, touch and key events."""

import os
from pathlib import Path

import pytest

import bastion
from bastion.engine.aids import collect
from bastion.play.door.moving import MakeMoves
from bastion.play.door.personal import ChangeSetting, DeleteData
from bastion.play.door.puzzling import OpenPuzzle
from bastion.play.puzzles.stock import FIRST_PUZZLE
from benchmarks.rig.browsing import DESKTOP, PHONE, SIDEWAYS, SMALL
from tests.activity.venue import ALICE, BOB, LONGEST_COLUMN, RUN, winning_moves
from tests.play.puzzling import by_number, wrong_moves

pytestmark = pytest.mark.asyncio(loop_scope="session")

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_LAYOUT = """() => {
    const cards = [...document.querySelectorAll('[data-place="1"] [data-card]')];
    const indexes = cards.map((card) => card.querySelector(".pip").getBoundingClientRect());
    const controls = [...document.querySelectorAll("[data-place], #game button")];
    return {
        unseen: cards.filter((card, at) => {
            const {left, width, top, bottom} = indexes[at];
            const seen = (y) => card.contains(document.elementFromPoint(left + width / 2, y));
            return !seen(top + 1) || !seen(bottom - 1);
        }).length,
        smallestType: Math.min(...cards.map((c) => parseFloat(getComputedStyle(c.firstChild).fontSize))),
        outside: controls.map((each) => each.getBoundingClientRect())
            .filter((box) => box.left < -0.5 || box.right > innerWidth + 0.5).length,
        scrolls: document.documentElement.scrollWidth > innerWidth,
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
    assert await window.page.locator(".carried").count() == 3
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
    await window.sees("Try again.")
    assert await window.position() == start
    while not (position := await window.position()).is_won:
        card, place = puzzle.right_move(position)
        await window.tap(card)
        if len(position.destinations(card)) > 1:
            assert str(place) in await window.lit()
            await window.tap(place=place)
    await window.sees("Solved!")
    await window.sees("1 miss")
    await window.press("Menu")
    await window.press("Race alone")
    await window.sees(":", "#clock")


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
    await venue.play.do(ALICE, MakeMoves(None, str(moves[2])))
    await window.sees("3 moves", "#facts")
    assert await window.position() == after(moves[:3])
    await venue.play.do(ALICE, DeleteData())
    await window.sees("Type /table", "#reason")
    assert not await window.page.locator("[data-card]").count()


async def test_new_game_shows_the_game_that_would_go_even_across_a_reconnect(venue, browse):
    window = await browse(await venue.link())
    await window.drag("9C", 8)
    practice = await window.position()
    for label in ("Menu", "Daily deal", "Menu", "New game", "Deal at random"):
        await window.press(label)
    await window.sees("deal 1", "#title")
    await venue.restart()
    await window.sees("Reconnecting", "#link")
    await window.page.locator("#link:empty").wait_for(state="attached")
    assert await window.position() == practice
    await window.press("Start new game")
    await window.sees("Review last")


async def test_the_longest_column_can_be_read_at_every_size(venue, browse):
    window = await browse(await venue.link(ALICE, LONGEST_COLUMN))
    assert len((await window.piles())["1"]) == 18
    for size in (SMALL, SIDEWAYS, PHONE, {"width": 844, "height": 390}, DESKTOP):
        await window.page.set_viewport_size(size)
        await window.page.evaluate(
            "new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))"
        )
        layout = await window.page.evaluate(_LAYOUT)
        assert layout.pop("smallestType") >= 14, size
        assert layout == {"unseen": 0, "outside": 0, "scrolls": False}, size


@pytest.mark.skipif(not AXE.exists() and not os.environ.get("CI"), reason="needs `make node_modules`")
async def test_axe_finds_nothing(venue, browse):
    async def violations():
        found = await window.page.evaluate("axe.run({resultTypes: ['violations']})")
        return [(rule["id"], [node["html"][:80] for node in rule["nodes"]]) for rule in found["violations"]]

    window = await browse(await venue.link(BOB), PHONE)
    await window.page.evaluate(AXE.read_text() + ";0")
    assert not await violations()
    await venue.play.do(BOB, ChangeSetting("cards", "high-contrast"))
    await window.page.emulate_media(color_scheme="dark")
    await window.page.locator("html[data-theme=high-contrast]").wait_for()
    await venue.play.do(BOB, MakeMoves(None, ", ".join(map(str, winning_moves(1)))))
    await window.sees("You won")
    assert not await violations()
    await window.press("Menu")
    await window.press("New game")
    assert not await violations()
