"""Share, the leaderboard, Compare and a player's record, at the table."""

import base64
from io import BytesIO

import pytest
from PIL import Image

from bastion.core.player import Player
from bastion.features.daily.commands import OpenDaily
from bastion.features.reviews.commands import ReviewGame
from bastion.features.servers.commands.membership import note_member_gone, note_servers
from tests.activity.venue import ALICE, BOB, labels, winning_moves
from tests.club import SERVER, Guest
from tests.club import Guest as InChat
from tests.features.reviews.games import careless_game, typed
from tests.months import set_up, solve_mini
from tests.support.browsing import SMALL_SIDEWAYS

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "**<img src=x>** ||`Eve`||"


def opened(panel):
    return Image.open(
        BytesIO(base64.b64decode(panel["picture"]["src"].removeprefix("data:image/png;base64,")))
    )


async def test_a_share_is_text_to_copy_and_is_posted_only_when_asked(venue, club, app):
    guest = await venue.sit()
    await guest.play(winning_moves(1))
    panel = (await guest.press("Share"))["panel"]
    assert f"Won: {len(winning_moves(1))} moves" in panel["copy"] and not labels(panel)
    assert "Copy the text" in (await guest.do("post-share", game=guest.scene["board"][0]))["refused"]

    await set_up(club)
    await club.bot(note_servers({SERVER}))
    panel = (await guest.press("Share"))["panel"]
    assert not await app.db.rows("SELECT * FROM queued_shares")
    assert "on its way" in (await guest.press("Post in my server", panel))["panel"]["lines"][0]
    assert "just shared" in (await guest.press("Post in my server", panel))["refused"]
    assert [tuple(row) for row in await app.db.rows("SELECT server_id, player_id FROM queued_shares")] == [
        (SERVER, ALICE.id)
    ]
    assert "refused" in await (await venue.sit(BOB)).do("share", game=guest.scene["board"][0])


async def test_the_leaderboard_pages_and_always_has_the_players_own_row(venue, club):
    for number in range(13):
        await solve_mini(
            Guest(club, Player(100 + number, SERVER, name=MARKUP if number == 0 else f"P{number}"))
        )
    await solve_mini(Guest(club, ALICE._replace(name="Alice")), misses=1)
    guest = await venue.sit(deal=None)
    panel = (await guest.open("Results"))["panel"]
    first, *_, own = (row["cells"] for row in panel["rows"])
    assert len(panel["rows"]) == 13 and first[:2] == ["1", MARKUP] and first[2].endswith("🟩 no misses")
    assert own[:2] == ["14", "Alice"] and own[2].startswith("🟨🟩") and panel["rows"][-1]["own"]
    panel = (await guest.press("Next", panel))["panel"]
    assert len(panel["rows"]) == 2 and "Back" in labels(panel) and "Next" not in labels(panel)
    week = (await guest.press("This week", panel))["panel"]
    assert week["rows"][0]["cells"][2] == "100 points in 1 day"
    assert "None yet" in (await guest.press("Weekly champions", week))["panel"]["lines"][0]
    assert "No wins yet." in (await guest.press("Full deal", panel))["panel"]["lines"]
    alone = await venue.sit(Player(7))
    assert "ask in a server" in (await alone.do("standings"))["refused"]


async def test_a_won_full_deal_leads_to_its_leaderboard(venue, app):
    guest = await venue.sit(ALICE._replace(name="Alice"), OpenDaily())
    await guest.play(winning_moves((await app.calendar.deal_of((await venue.board()).about.day)).deal))
    assert len(guest.scene["offers"]) <= 4
    assert [row["cells"][:2] for row in (await guest.press("Results"))["panel"]["rows"]] == [["1", "Alice"]]


async def test_compare_is_for_those_who_have_finished(venue, club):
    await solve_mini(Guest(club, BOB), misses=1)
    guest = await venue.sit()
    assert "Finish that day's" in (await guest.do("steps"))["refused"]
    await solve_mini(Guest(club, ALICE))
    await guest.do("look")
    panel = (await guest.press("Move by move", (await guest.press("Results"))["panel"]))["panel"]
    assert "2 players here finished this Mini." in panel["lines"]
    assert "Commonest miss" in panel["picture"]["alt"] and opened(panel).width > 300


async def test_the_record_shows_the_month_and_opens_a_missed_day_or_a_recent_game(venue, club, clock):
    clock.now = clock.now.replace(day=3)
    await solve_mini(Guest(club, ALICE))
    guest = await venue.sit()
    await guest.play(winning_moves(1))
    minis = (await guest.open("Record"))["panel"]
    assert "Minis played 1 · perfect 1" in minis["lines"]
    days = [(each["style"], "disabled" in each) for each in minis["groups"][0]["buttons"]]
    assert days[1:4] == [("day", False), ("day perfect", False), ("day", True)] and len(days) == 31
    assert "2 Jan" in (await guest.press("2", minis))["scene"]["title"]
    assert "Play" in labels((await guest.press("Puzzles", minis))["panel"])
    deals = (await guest.press("Games", minis))["panel"]
    assert deals["lines"][0].startswith("Played 1 · won 1")
    assert (await guest.press("Deal 1", deals))["scene"]["state"] == "won"


async def test_in_a_browser_a_name_is_text_and_copy_copies(venue, club, browse):
    await solve_mini(Guest(club, ALICE._replace(name=MARKUP)))
    window = await browse(await venue.link(deal=None))
    await window.press("Results")
    await window.sees(MARKUP, "dialog table")
    assert not await window.page.locator("dialog img").count()
    await window.press("Close")
    await window.press("Results")
    await window.press("Move by move")
    assert await window.page.locator("dialog img").evaluate(
        "image => image.decode().then(() => image.naturalWidth)"
    )
    await window.press("Close")
    await window.press("Share")
    await window.press("Copy")
    await window.sees("Copied", "dialog")
    await window.page.context.grant_permissions(["clipboard-read"])
    guest = await venue.sit(deal=None)
    text = (await guest.press("Share"))["panel"]["copy"]
    assert "🟩" in text and await window.page.evaluate("navigator.clipboard.readText()") == text


async def test_in_a_browser_the_graph_leads_to_a_mistake_and_its_two_arrows(venue, club, browse):
    alice = Guest(club, ALICE)
    await alice.deal(3)
    board = await alice.move(typed(careless_game(3, seed=1)))
    review = await alice(ReviewGame(board.id))
    first, second = review.mistakes[:2]
    window = await browse(await venue.link(deal=None), SMALL_SIDEWAYS)
    await window.press("Review")
    graph = window.page.get_by_role("slider")
    await graph.locator(".mistake").first.click()
    await window.sees("Mistake 1 of")
    assert await graph.get_attribute("aria-valuenow") == str(first.turn)
    start = await window.page.locator("#arrows .better circle").bounding_box()
    card = await window.page.locator(f'[data-card="{first.better.card}"]').bounding_box()
    assert card["x"] < start["x"] + 9 < card["x"] + card["width"]
    assert card["y"] < start["y"] + 9 < card["y"] + card["height"]
    dashes = "all => all.map((shaft) => getComputedStyle(shaft).strokeDasharray !== 'none')"
    assert await window.page.locator("#arrows .shaft").evaluate_all(dashes) == [True, False]
    home = await window.page.locator('[data-place="home"]').bounding_box()
    assert home["y"] + home["height"] <= SMALL_SIDEWAYS["height"]

    await graph.press("PageUp")
    await window.sees("Mistake 2 of")
    assert await graph.get_attribute("aria-valuenow") == str(second.turn)
    await graph.press("Home")
    await window.sees("I found")
    assert not await window.page.locator("#arrows *").count()


async def test_someone_who_has_left_cannot_post_there_and_playing_on_does_not_rank_them(venue, club):
    await set_up(club)
    await solve_mini(InChat(club, ALICE))
    guest = await venue.sit(ALICE, deal=None)
    mini = guest.scene["board"][0]
    await club.bot(note_member_gone(SERVER, ALICE.id))
    await guest.open("Puzzles")
    assert "refused" in await guest.do("post-share", game=mini)
    assert (await club.bob.leaderboard()).total == 0 and await club.sql(
        "SELECT 1 FROM members WHERE has_left"
    )


async def test_a_minis_leaderboard_is_that_of_its_own_day(venue, club):
    club.skip(hours=23, minutes=59)
    await solve_mini(InChat(club, ALICE))
    guest = await venue.sit(ALICE, deal=None)
    club.skip(minutes=2)
    assert len((await guest.press("Results"))["panel"]["rows"]) == 1


async def test_the_review_of_an_earlier_game_stays_through_a_setting_until_a_move_elsewhere(venue, club):
    alice = InChat(club, ALICE)
    await alice.deal(3)
    await alice.move(typed(careless_game(3, seed=1)))
    await alice.deal(1)
    guest = await venue.sit(ALICE, deal=None)
    await guest.press("Deal 3", (await guest.do("deal-record"))["panel"])
    await guest.press("Review")
    await alice.set(language="de")
    await guest.until(lambda: "Spiel" in guest.scene["title"])
    assert guest.scene["title"] == "Analyse · Bastion · Spiel 3"
    await alice.move("9c")
    await guest.until(lambda: guest.scene["title"] == "Bastion · Spiel 1")
