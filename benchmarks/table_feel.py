"""The page in Chromium: the size of its first load, and ten quick drops over a slow network."""

import time

from benchmarks.rig.browsing import PHONE, Window, chromium
from benchmarks.rig.hosted import hosting
from benchmarks.rig.relay import Relay, free_port
from benchmarks.rig.report import Report
from benchmarks.rig.routes import routes

DELAY, MOVES = 0.3, 10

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
        await window.visit(await hosted.link(player))
        by_link = relay.bytes_down
        await window.page.evaluate(_FETCH_THE_SDK)
        report.note("First load by a link, headers and socket too", f"{by_link / 1000:.1f} KB")
        report.compare("First load, with the SDK", relay.bytes_down / 1000, 150, "KB", at_most=1)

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
