"""Play over the socket: all that the board has, on the same games."""

import asyncio

import pytest

import bastion
from bastion.core.commands.moves import MakeMoves
from bastion.engine.runs import run_moves
from bastion.features.accounts.commands.account import ChangeSetting
from bastion.features.daily.commands import OpenDaily
from bastion.features.rankings.commands.leaderboards import SeeLeaderboard
from bastion.features.rankings.views import Period
from bastion.services.solver.worker_pool import WorkerPool
from bastion.words import languages
from tests.activity.venue import ALICE, BOB, RUN, paid_moves, winning_moves
from tests.workers import open_app
from tests.world import FIRST_DAY

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize(("game", "deal"), [("bastion", 1), ("fortress", 3), ("ten-by-one", 3)])
async def test_each_scene_brings_exactly_the_legal_moves(venue, game, deal):
    guest = await venue.sit(deal=None)
    panel = (await guest.open("New game", bastion.deal(deal, game).variant.rules.name))["panel"]
    await guest.press("Play", panel, text=f" #{deal} ")
    for move in winning_moves(deal, game):
        position = (await venue.board()).position
        ways = [(card, way) for card, ways in guest.scene["ways"].items() for way in ways]
        singles = {f"{card}>{way['to']}" for card, way in ways if "order" not in way}
        assert singles == set(map(str, position.legal_moves()))
        runs = {(card, way["to"], way["order"] == "kept") for card, way in ways if "order" in way}
        assert runs >= {(str(run.cards[0]), str(run.to), run.in_order) for run in run_moves(position)}
        await guest.play([move])
    assert guest.scene["state"] == "won"


async def test_every_way_on_offer_is_accepted(venue):
    guest = await venue.sit(ALICE, RUN)
    for card, ways in guest.scene["ways"].items():
        for way in ways[:4]:
            answer = await guest.do("move", card=card, to=way["to"], in_order=way.get("order") == "kept")
            assert card in guest.scene["piles"][way["to"]] + guest.scene["piles"]["home"], answer
            await guest.press("Undo")


async def test_undo_redo_restart_typing_and_giving_up(venue):
    guest = await venue.sit()
    await guest.press("Move", (await guest.open())["panel"], text="nine of clubs on 10♣")
    for label, moves in (("Undo", "0 moves"), ("Redo", "1 move"), ("Restart", "0 moves"), ("Undo", "1 move")):
        await guest.press(label)
        assert guest.scene["facts"][0] == moves
    question = (await guest.press("New"))["panel"]
    assert (question["title"], question["lines"]) == (
        "Give up this unfinished game?",
        ["Bastion · deal 1 · 1 move · 0/52 home · hard", "It will count as a loss."],
    )
    await guest.press("Start new game", question)
    assert guest.scene["title"] != "Bastion · deal 1"
    await guest.press("Review")
    await guest.press("End")
    assert "9♣ on 10♣" in guest.note
    assert (guest.scene["state"], guest.scene["ways"]) == ("watching", {})
    await guest.press("Solution")
    await guest.press("Close")
    assert guest.scene["state"] == "playing"


async def test_a_yes_counts_after_a_restart_and_only_for_the_board_that_was_shown(venue):
    guest = await venue.sit()
    await guest.play(winning_moves(1)[:1])
    practice = guest.scene
    await guest.open("Full deal")
    question = (await guest.open("New game", "New"))["panel"]
    assert (question["scene"]["title"], question["scene"]["piles"]) == (practice["title"], practice["piles"])
    await guest.press("Keep playing", question)
    await guest.play(winning_moves(1)[1:2])
    question = (await guest.press("Start new game", question))["panel"]
    assert "2 moves" in question["lines"][0]
    await venue.restart()
    await guest.connect()
    await guest.press("Start new game", question)
    assert guest.scene["facts"][0] == "0 moves" and guest.scene["title"] != practice["title"]


async def test_a_review_outlasts_a_change_of_setting_and_offers_no_typed_move(venue):
    guest = await venue.sit()
    await guest.play(winning_moves(1)[:1])
    await guest.press("Start new game", (await guest.press("New"))["panel"])
    await guest.press("Review")
    await guest.press("End")
    piles = guest.scene["piles"]
    await guest.open("Settings", "Classic cards")
    assert guest.scene["title"].startswith("Review")
    assert (guest.scene["theme"], guest.scene["piles"]) == ("classic", piles)
    assert not any("field" in group for group in (await guest.open())["panel"]["groups"])
    await guest.press("Close")
    assert any("field" in group for group in (await guest.open())["panel"]["groups"])


async def test_the_coach_rewind_and_a_hint(venue):
    guest = await venue.sit(deal=6)
    await guest.open("Settings", "Coach")
    await guest.play([("6D", 5), ("3D", "b"), ("6S", 8)])
    assert "Rewind" in guest.note
    await guest.press("Rewind")
    assert guest.note.startswith("Rewound to just before move")
    await guest.press("Hint")
    card, place = guest.scene["hint"]
    await guest.press("Play hint")
    assert card in guest.scene["piles"][place] + guest.scene["piles"]["home"]


async def test_a_card_comes_back_from_home_only_with_take_back(venue):
    for player, take_back in ((ALICE, True), (BOB, False)):
        guest = await venue.sit(player, take_back=take_back)
        for move in bastion.solve(bastion.deal(1), "short").moves:
            if str(move.card) not in guest.scene["piles"]["home"]:
                await guest.play([move])
            if guest.scene["piles"]["home"] and [] in [guest.scene["piles"][str(n)] for n in range(1, 11)]:
                break
        assert any(card in guest.scene["ways"] for card in guest.scene["piles"]["home"]) == take_back


async def test_the_daily_keeps_its_secret_asks_before_help_and_ranks_as_in_the_chat(venue, app):
    deal = (await app.calendar.deal_of(FIRST_DAY)).deal
    moves = paid_moves(bastion.solve(bastion.deal(deal), "short").moves)
    guest = await venue.sit()
    await guest.open("Full deal")
    assert "with help" in (await guest.press("Hint"))["panel"]["title"]
    await guest.play(moves)
    assert str(deal) not in str(guest.updates)
    await venue.door.do(BOB, OpenDaily())
    await venue.door.do(BOB, MakeMoves(None, ", ".join(map(str, moves))))
    ranking = (await venue.door.do(BOB, SeeLeaderboard(Period.TODAY))).ranking
    assert [(each.place, each.score, each.aided) for each in ranking.standings] == [
        (1, len(moves), False)
    ] * 2

    await guest.press("Restart")
    await guest.press("Use hint", (await guest.press("Hint"))["panel"])
    assert "with help" in guest.scene["facts"]


async def test_typed_days_and_deals(venue):
    guest = await venue.sit()
    for typed in ("11982", "11,982", "11.982", "ms11982", "１１９８２"):
        await guest.do("deal", text=typed)
        assert guest.scene["title"] == "Bastion · deal 11982"
    for typed in ("", "-5", "1.5", "seven", "9" * 500):
        assert "A deal is a number from 1" in (await guest.do("deal", text=typed))["refused"]
    assert "Give the day as" in (await guest.do("daily", text="some day"))["refused"]
    await guest.do("daily", text="yesterday")
    assert "unranked" in guest.scene["facts"]


async def test_a_newcomer_gets_an_easy_game(venue):
    assert "easy" in (await venue.sit(deal=None)).scene["facts"]


async def test_two_tabs_and_the_chat_cannot_double_a_move(venue):
    one = await venue.sit()
    other = venue.guest()
    await other.connect(session=one.session)
    board = (await venue.board()).id
    answers = await asyncio.gather(
        one.move("9C", 8),
        other.move("8C", 10),
        venue.door.do(ALICE, MakeMoves(board, "9C>7")),
        return_exceptions=True,
    )
    assert sum(not isinstance(each, Exception) and "refused" not in str(each) for each in answers) == 1
    assert (await venue.board()).moves == 1
    for guest in (one, other):
        while guest.scene["board"] != list((await venue.board()).id):
            await guest.on_event()
    assert one.scene == other.scene


async def test_a_table_follows_another_process(venue, database, clock):
    guest = await venue.sit()
    app = await open_app(database, clock, WorkerPool(1))
    try:
        elsewhere = app.door
        await elsewhere.do(ALICE, MakeMoves(None, "9C>8"))
        assert (await guest.on_event())["scene"]["piles"]["8"][-1] == "9C"
        await elsewhere.do(ALICE, ChangeSetting("autoplay", False))
        assert (await guest.on_event())["scene"]["taps"] == {}
        await elsewhere.do(ALICE, OpenDaily())
        assert (await guest.on_event())["scene"]["title"].startswith("Full deal")
    finally:
        await app.close()


async def test_a_request_that_comes_again_is_not_carried_out_again(venue):
    guest = await venue.sit()
    await guest.play(winning_moves(1)[:2])
    board = guest.scene["board"]
    await guest.do("undo")
    answer = await guest.request({"do": "undo"}, board=board, again=True)
    assert "as it is saved" in answer["refused"]
    assert (await venue.board()).moves == 1


async def test_the_page_is_sent_its_words_in_the_players_language(venue):
    for code in languages():
        guest = await venue.sit(deal=None, language=code)
        assert guest.updates[0]["words"]["language"] == code
        await guest.leave()
    guest = await venue.sit(deal=None)
    await guest.do("set", name="language", value=code)
    assert [each["words"]["language"] for each in guest.updates if "words" in each][-1] == code


async def test_a_tapped_card_is_sent_on_to_its_next_place_at_no_cost(venue):
    guest = await venue.sit()
    await guest.do("tap", card="9C")
    assert guest.scene["piles"]["8"][-1] == "9C"
    await guest.press("Elsewhere")
    assert guest.scene["piles"]["7"][-1] == "9C" and "1 move" in guest.scene["facts"]
