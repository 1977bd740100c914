"""The page in Chromium: its first load, ten quick drops over a slow network, and its frames on a slow CPU."""

import asyncio
import json
import os
import re
import time
from collections.abc import Awaitable, Sequence
from statistics import quantiles
from typing import Any

from playwright.async_api import Route

from bastion.engine.moves import Move
from benchmarks.rig.hosted import hosting
from benchmarks.rig.report import Report
from tests.support.browsing import PHONE, POINTS, Window, chromium
from tests.support.relay import Relay, free_port
from tests.support.routes import routes

DELAY, MOVES = 0.3, 10
SLOWDOWN, SLOW_DRAGS, STEPS_A_DRAG = 4, 10, 30

_FETCH_THE_SDK = """() => import(new URL("sdk/discord.js", document.querySelector("script[src]").src))
    .then(() => document.fonts.ready).then(() => {})"""
# Added after the page's own listener, so that the frame it asks for is the first to follow the drop.
_WATCH_DROPS = """() => {
    window.drops = [];
    let card;
    addEventListener("pointerdown", ({target}) => { card = target.closest("[data-card]"); });
    addEventListener("pointerup", () => requestAnimationFrame(() => {
        const place = card.closest("[data-place]");
        const [seen, pile] = [card.getBoundingClientRect(), place.getBoundingClientRect()];
        const isAtRest = !card.getAnimations().length && seen.left >= pile.left && seen.right <= pile.right;
        drops.push(isAtRest ? `${card.dataset.card}>${place.dataset.place}` : null);
    }));
}"""
_UNTIL = """(selector) => new Promise((done) => {
    const look = () => document.querySelector(selector) ? done() : setTimeout(look, 20);
    look();
})"""
# Each frame's length, and whether a finger was down in it or has just let go.
_WATCH_FRAMES = """() => {
    window.timedFrames = [];
    let [last, isDown, wasDown] = [0, false, false];
    addEventListener("pointerdown", () => { isDown = true; }, true);
    addEventListener("pointerup", () => { isDown = false; }, true);
    const tick = (time) => {
        if (last) timedFrames.push([time - last, isDown || wasDown]);
        [last, wasDown] = [time, isDown];
        requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
}"""


async def measure(report: Report) -> None:
    (route,) = deals = routes(1)
    moves, port = route.moves[:MOVES], free_port()
    async with (
        Relay(port).running() as relay,
        hosting(deals, port, BASTION_TABLE_URL=relay.address) as hosted,
        chromium() as browser,
    ):
        (player,) = await hosted.table.seat(deals)
        window = await Window.open(browser, PHONE, by_touch=True)
        await _first_load(report, window, relay, await hosted.link(player))

        await window.page.evaluate(_WATCH_DROPS)
        relay.delay, start = DELAY, time.perf_counter()
        for move in moves:
            await window.drag(*move)
            await window.page.evaluate("new Promise(requestAnimationFrame)")
        dropped = time.perf_counter() - start
        await window.settle()
        saved = time.perf_counter() - start
        drops = await window.page.evaluate("drops")
        report.note(
            f"{MOVES} drops, with {DELAY * 1000:.0f} ms added",
            f"made in {dropped:.1f} s, saved in {saved:.1f} s",
        )
        late = sum(drop != str(move) for drop, move in zip(drops, moves, strict=True))
        report.none("Cards not in place by the next frame", late, MOVES)
        is_shown = await window.position() == route.histories[MOVES].position
        landed = (player.turns_stored(hosted.table.database) or 0) * is_shown
        report.none("Moves that did not land", MOVES - landed, MOVES)

        relay.delay = 0
        await _frames(report, window, route.moves[MOVES:])


async def _first_load(report: Report, window: Window, relay: Relay, link: str) -> None:
    """Art and sound are held back until the board is playable, which shows that it does not wait for them."""
    is_playable = asyncio.Event()

    async def hold(request: Route) -> None:
        await is_playable.wait()
        await request.continue_()

    await window.page.route(re.compile("/(art|sound)/"), hold)
    await window.page.goto(link, wait_until="commit")
    await window.settle()
    await window.page.evaluate("document.fonts.ready.then(() => {})")
    by_link = relay.bytes_down
    report.compare("First load by a link, headers and socket too", by_link / 1000, 150, "KB", at_most=1)
    await window.page.evaluate(_FETCH_THE_SDK)
    with_sdk = relay.bytes_down
    report.compare("First load, with the SDK", with_sdk / 1000, 150, "KB", at_most=1)
    is_playable.set()
    await window.page.wait_for_function("() => document.querySelectorAll('.figure').length === 12")
    report.note("Art and sound, after it", f"{(relay.bytes_down - with_sdk) / 1000:.1f} KB")


async def _frames(report: Report, window: Window, moves: Sequence[Move]) -> None:
    async def run(script: str, *arguments: object) -> Any:
        """Playwright's own scripts and polling would take frames from the slowed page."""
        call = {
            "expression": f"({script})(...{json.dumps(arguments)})",
            "returnByValue": True,
            "awaitPromise": True,
        }
        return (await devtools.send("Runtime.evaluate", call))["result"].get("value")

    async def frames_during(work: Awaitable[object]) -> list[tuple[float, bool]]:
        await run("() => timedFrames.length = 0")
        await work
        return list(await run("() => timedFrames"))

    def tell(name: str, frames: list[float], *, has_target: bool = False) -> None:
        share = sum(frame <= 20 for frame in frames) / len(frames)
        report.note(f"Frames {name}", f"{len(frames)}, of which {share:.1%} within 20 ms")
        if has_target:
            report.compare(f"95th percentile {name}", quantiles(frames, n=20)[-1], 20, "ms", at_most=1)

    async def drag_slowly(some: Sequence[Move]) -> None:
        """From the touch to the server's answer, with a move of the finger in each frame."""
        for move in some:
            (x, y), (to_x, to_y) = await run(POINTS, [*map(str, move)])
            await window.touch("touchStart", (x, y))
            for step in range(1, STEPS_A_DRAG + 1):
                share = step / STEPS_A_DRAG
                await window.touch("touchMove", (x + (to_x - x) * share, y + (to_y - y) * share))
            await window.let_go()
            await run(_UNTIL, "#game[aria-busy=false]")

    async def win() -> None:
        """From the last drag, while the cards fly home, to the end of the celebration."""
        await drag_slowly(moves[-1:])
        await run(_UNTIL, "#celebration .card")
        await run(_UNTIL, "#celebration:empty")

    for move in moves[: -SLOW_DRAGS - 1]:
        await window.drag(*move)
        await window.settle()
    devtools = await window.page.context.new_cdp_session(window.page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await window.page.evaluate(_WATCH_FRAMES)
    tell("at rest, as a baseline", [length for length, _ in await frames_during(asyncio.sleep(4))])
    drags = await frames_during(drag_slowly(moves[-SLOW_DRAGS - 1 : -1]))
    tell("in a drag", [length for length, is_dragging in drags if is_dragging], has_target=True)
    tell("in a drag and until it is saved", [length for length, _ in drags])
    await window.settle()
    tell("in a win", [length for length, _ in await frames_during(win())], has_target=True)
    report.note("The CPU was slowed", f"{SLOWDOWN} times, at load average {os.getloadavg()[0]:.1f}")
