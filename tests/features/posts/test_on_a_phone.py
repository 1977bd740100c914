"""The heights of the post and of Results, as the demo's page lays them out at 390 px."""

from datetime import timedelta

import pytest

from bastion.words import languages
from tests.bot.browser import CHROMIUM
from tests.bot.heights import as_it_stands, measure
from tests.club import Club
from tests.features.posts.crowds import MONDAY_THE_FIRST, add_finishers, ordinary_names
from tests.months import finish_mini
from tests.puzzling import by_number

pytestmark = [pytest.mark.browser, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]

WIDE_NAMES = ["W" * 32, "Щ" * 32, "小明" * 16, "🃏" * 32, "﷽" * 8, "Maximiliane von Hohenberg-Müller"]
CROWDS = {
    "nobody": [],
    "5": ordinary_names(5),
    "40": ordinary_names(40),
    "2000": ordinary_names(2000),
    "wide names": WIDE_NAMES * 7,
}
VIEWS = [
    *(
        f"page:{period}:{page}:mini::{as_text}"
        for period, page in (("today", 1), ("month", 0))
        for as_text in "01"
    ),
    "page:yesterday:0:deal::1",
    "steps:2026-06-01:0",
    "steps:2026-06-01:1",
    "champions:week",
]


async def reach_a_crowded_monday(world, names):
    """The crowd won on the last four Sundays and on Friday, so the server's streak has survived a day."""
    club, server_id = Club(world.database, world.now), world.channel.guild.id
    club.app, club.door = world.app, world.app.door
    longest = max(by_number().values(), key=lambda each: (each.par, max(map(len, each.position.columns))))
    world.sql("INSERT OR REPLACE INTO minis VALUES (?, ?)", str(MONDAY_THE_FIRST), longest.write())
    for back in (22, 15, 8, 3, 1, 0):
        day = MONDAY_THE_FIRST - timedelta(back)
        world.skipped += day - world.today
        await add_finishers(club, names[:40] if back else names, ("mini", "deal"), server_id=server_id)
    for day in ("2026-05-10", "2026-05-17", "2026-05-24", "2026-05-31"):
        for period in ("week", "month"):
            world.sql("INSERT INTO uncounted VALUES (?, ?, ?, 0)", server_id, period, day)


@pytest.fixture
def everyone_stays(world, monkeypatch):
    """The crowd is only in the database, so Discord must not be asked who has left."""
    monkeypatch.setattr("cogs.servers.member_refresh.CHECKS_AN_HOUR", 0)


@pytest.mark.parametrize("crowd", CROWDS)
async def test_the_post_and_results_fit_a_phone(world, everyone_stays, crowd):
    await reach_a_crowded_monday(world, CROWDS[crowd])
    role = world.channel.guild.create_role(
        "W" * 100 if crowd == "wide names" else "Morning solitaire players", mentionable=True
    )
    await world.admin.slash("setup", channel=world.channel, role=role, timezone="UTC")
    await world.admin.allow_roles()
    (post,) = world.posts()
    await world.bob.slash("together")
    posts, results = [], []
    for language in languages():
        await world.admin.slash("setup", language=language)
        await world.tick(3)
        assert len(post.buttons) == 4
        assert crowd == "wide names" or ("🤝" in post.text and ("🏆" in post.text) == bool(CROWDS[crowd]))
        posts.append(as_it_stands(post))
    await finish_mini(world.alice, misses=2)
    for person in (world.alice, world.bob):  # for the longest words about a streak
        world.sql("INSERT INTO mini_wins VALUES (?, '2026-05-30', 0, FALSE, TRUE, 0)", person.id)
    for language in ("de", "ru"):
        shown = await world.alice.slash("settings", language=language)
        results += [as_it_stands(await world.alice.forge(shown, view)) for view in VIEWS]
        shown = await world.bob.slash("settings", language=language)  # who is told how to get in
        results += [as_it_stands(await world.bob.forge(shown, f"page:today:0:mini::{form}")) for form in "01"]
    await world.skip(days=2)
    await world.tick(11)
    assert len(post.buttons) == 5
    posts.append(as_it_stands(post))
    layouts = await measure(world, posts + results)
    assert [each for each in layouts[: len(posts)] if each.height > 640 or each.wrapped] == []
    assert [each for each in layouts[len(posts) :] if each.height > 700 or each.wrapped] == []
