"""Results: which contest it opens on, who is in it, and the ways to it in chat."""

import pytest

from bastion.features.accounts.commands.account import DeleteData
from bastion.features.rankings.commands.moderation import Strike
from bastion.features.rankings.views import Contest, Period
from bastion.features.results.commands import SeeResults
from bastion.features.servers.commands.membership import note_member_gone
from bastion.features.servers.commands.setup import HideOrShow
from cogs.kit.markup import name_of
from cogs.results.screens import ranking_screen
from renderer.standings import drawn_name
from tests.club import SERVER
from tests.features.posts.crowds import add_finishers
from tests.months import finish_mini, named, solve_mini, win
from tests.world import FIRST_DAY


async def opened_on(guest, period=Period.TODAY):
    return (await guest(SeeResults(period))).board.contest


async def choose(person, shown, label):
    """Pick an option of either menu."""
    for menu in (each for each in shown.controls if "options" in each):
        for option in menu["options"]:
            if option["label"] == label:
                return await person.forge(shown, menu["custom_id"], [option["value"]])
    raise LookupError(label)


def alt_text(shown):
    return shown.attachment.description


@pytest.mark.parametrize("period", [Period.TODAY, Period.WEEK])
async def test_it_opens_on_the_contest_that_the_player_or_else_the_server_has_played(
    club, alice, bob, period
):
    onlooker = club.guest()
    assert await opened_on(onlooker, period) is Contest.MINI
    await win(alice)
    assert await opened_on(onlooker, period) is Contest.DEAL
    await solve_mini(bob)
    opened = [await opened_on(each, period) for each in (alice, bob, onlooker)]
    assert opened == [Contest.DEAL, Contest.MINI, Contest.MINI]
    await club.admin(Strike(alice.id, FIRST_DAY, Contest.DEAL, True))
    assert await opened_on(alice, period) is Contest.DEAL


@pytest.mark.parametrize("as_text", [False, True])
async def test_every_finisher_is_on_some_page_with_their_squares_and_misses(club, alice, as_text):
    names = [f"player{number:02}" for number in range(40)]
    await add_finishers(club, names, misses=[1], helped=0)
    pages, rows = (await alice(SeeResults(as_text=as_text))).board.ranking.pages, []
    for page in range(pages):
        screen = ranking_screen(await alice(SeeResults(page=page, as_text=as_text)))
        assert (screen.picture is None) is as_text
        rows += screen.content.splitlines()[1:-2] if as_text else screen.picture.alt_text.split("; ")
    assert len(rows) == 40
    for name, row in zip(names, rows, strict=True):
        assert name in row and row.count("🟨") == 1 and row.endswith("1 miss")


async def test_a_page_of_long_names_has_alt_text_for_every_row_and_the_players_own(club, alice):
    await add_finishers(club, ["🃏" * 32] * 20, misses=[0], helped=0)
    last = named(club, "last")
    await solve_mini(last, misses=1)
    rows = ranking_screen(await last(SeeResults())).picture.alt_text.split("; ")
    assert len(rows) == 13 and rows[-1].startswith("21. last") and rows[-1].endswith("1 miss")


@pytest.mark.parametrize("how", ["rankings off", "hidden", "left", "deleted"])
async def test_a_player_who_is_removed_is_in_no_view(club, alice, how):
    zed = named(club, "zed")
    await solve_mini(alice, misses=1)

    async def screens():
        return [
            ranking_screen(await alice(SeeResults(period, as_text=as_text)))
            for period in (Period.TODAY, Period.WEEK, Period.ALL_TIME)
            for as_text in (False, True)
        ]

    alone = await screens()
    await solve_mini(zed)
    assert all("zed" in each.content for each in await screens())
    await {
        "rankings off": lambda: zed.set(rankings=False),
        "hidden": lambda: club.admin(HideOrShow(zed.id)),
        "left": lambda: club.bot(note_member_gone(SERVER, zed.id)),
        "deleted": lambda: zed(DeleteData()),
    }[how]()
    assert await screens() == alone


async def test_one_private_message_reaches_every_view_from_the_post(world):
    await world.admin.slash("setup", channel=world.channel)
    await finish_mini(world.alice)
    await finish_mini(world.bob, misses=1)
    await world.alice.win_daily()
    shown = await world.bob.click(world.posts()[0], "Results")
    assert shown.private and "🥇 alice · no misses" in shown.text and "place 2 of 2" in shown.text
    assert shown.file.startswith(b"\x89PNG") and "2. bob, 🟨🟩" in alt_text(shown)
    for label, said in (
        ("Move by move", "2 players here finished"),
        ("Show as text", "Move 1: 1 player got it right first time"),
        ("Today", "🟩 bob · 1 miss"),
        ("This week", "bob · 90 points in 1 day"),
        ("Show as a picture", "The rest break ties"),
        ("Full deal", "🥇 alice · 100 points"),
        ("This month", "Results · This month"),
        ("Weekly champions", "None yet"),
    ):
        assert (await choose(world.bob, shown, label)).id == shown.id and said in shown.text
        chosen = [
            each["label"] for menu in shown.controls for each in menu.get("options", ()) if each["default"]
        ]
        assert label in chosen or label.startswith("Show as")
    assert shown.enabled == ["Menu"] and not shown.handle.attachments


async def test_a_player_who_has_not_finished_is_offered_the_mini_and_not_its_steps(world):
    await finish_mini(world.alice, misses=1)
    shown = await world.bob.slash("leaderboard")
    assert shown.enabled == ["Play", "Menu"] and "Move by move" not in str(shown.controls)
    assert shown.buttons["Play"]["custom_id"] == "mini:2026-01-01"
    assert "Finish that day's" in (await world.bob.forge(shown, "steps:2026-01-01")).text


@pytest.mark.parametrize("contest", ["mini", "daily"])
async def test_results_from_a_past_days_board_are_that_days(world, contest):
    def finish(person):
        return finish_mini(person) if contest == "mini" else person.win_daily()

    board = await finish(world.alice)
    await world.skip(days=1)
    await finish(world.bob)
    shown = await world.alice.click(board, "Results")
    assert "Thu 1 Jan 2026" in shown.text and "alice" in shown.text and "bob" not in shown.text


async def test_buttons_that_earlier_releases_posted_lead_to_results(world):
    solved = await finish_mini(world.alice)
    for custom_id, values, title in (
        ("leaderboard:today", None, "Results · Today"),
        ("leaderboard:today:mini", None, "Results · Today"),
        ("page:week:0:mini:", None, "Results · This week"),
        ("page:all:3", None, "Results · All time"),
        ("period:mini", ["month"], "Results · This month"),
        ("compare:2026-01-01", None, "Move by move"),
        ("champions:month:0", None, "Monthly champions"),
    ):
        assert title in (await world.alice.forge(solved, custom_id, values)).text


@pytest.mark.parametrize("name", ["שלום", "مرحبا 7", "🎉🎉", "\u3164", "\u2800", "\ufe0f", "小明 x"])
def test_a_picture_falls_back_on_a_name_that_it_can_draw(name):
    assert drawn_name([name, name, "dana_k"]) == "dana_k"


def test_a_name_that_is_mostly_drawable_is_kept_and_a_blank_one_becomes_a_mention():
    assert [drawn_name([name, "other"]) for name in ("Zoë 🎉", "Дана", "007")] == ["Zoë", "Дана", "007"]
    assert name_of(1, "\u3164") == "<@1>"


async def test_the_picture_is_given_the_username(world, monkeypatch):
    drawn = []
    monkeypatch.setattr("renderer.standings.drawn_name", lambda names: drawn.append(drawn_name(names)) or "x")
    world.env.backend.edit_member(world.channel.guild.id, world.alice.id, {"nick": "שלום"})
    await world.alice.win_daily()
    assert "שלום" in alt_text(await world.bob.slash("leaderboard")) and drawn == ["alice"]
