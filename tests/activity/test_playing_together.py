"""A channel's board, at the table."""

import pytest

from bastion.core.commands.moves import MakeMoves
from bastion.core.player import THE_BOT, Player
from bastion.features.accounts.commands.account import ChangeSetting, DeleteData
from bastion.features.servers.commands.membership import note_member_gone
from bastion.features.servers.commands.setup import HideOrShow
from tests.activity.venue import ALICE, BOB, winning_moves
from tests.club import SERVER
from tests.support.browsing import DESKTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")

ANN, BEN = ALICE._replace(name="Ann"), BOB._replace(name="<b>Ben</b>")


async def test_two_win_together_and_each_sees_the_others_card_and_move(venue):
    game = await venue.start_together(ANN)
    guests = [await venue.join(player, game) for player in (ANN, BEN)]
    ann, ben = guests
    await ann.until(lambda: ann.seats == [{"name": "Ann"}, {"name": "<b>Ben</b>"}])
    await ben.hold("9C")
    await ann.until(lambda: ann.seats[1].get("holding") == "9C")
    await ben.leave()
    await ann.until(lambda: ann.seats == [{"name": "Ann"}])
    await ben.connect()

    for turn, move in enumerate(winning_moves(1)):
        mover, watcher = guests[turn % 2], guests[1 - turn % 2]
        assert all("order" not in way for ways in mover.scene["ways"].values() for way in ways)
        await mover.play([move])
        await watcher.until(lambda: ann.scene["board"] == ben.scene["board"])
        if not turn:
            assert "Ann played" in ben.note and ben.scene["ways"]
            assert (ann.scene["ways"], ann.scene["seconds"]) == ({}, 60)
            assert "someone else's turn" in ann.scene["instead"] and "Ann moved last" in ben.note
            assert "someone else's turn" in (await ann.move(*winning_moves(1)[1]))["refused"]
    assert "You won together!" in ann.note and "Played by: " in ben.note
    await ben.press("Again")
    await ann.until(lambda: ann.scene["board"] == ben.scene["board"] and ann.scene["state"] == "playing")


async def test_a_move_in_the_chat_lands_and_a_seat_reaches_nobodys_own_game(venue):
    own = (await venue.sit(BEN, 2)).scene["board"]
    game = await venue.start_together(ANN)
    ann = await venue.join(ANN, game)
    await venue.door.do(BEN, MakeMoves(game, str(winning_moves(1)[0])))
    await ann.until(lambda: "<b>Ben</b> played" in ann.note)
    for kind in ("show", "review", "share"):
        assert (await ann.do(kind, game=own[0])).keys() == {"answer", "refused", "said"}
    assert "scene" not in await ann.request({"do": "undo"}, board=own)

    assert not (await ann.do("resume"))["scene"]["title"].startswith("Together")
    await ann.until(lambda: ann.seats == [])
    assert (await ann.open("Play together"))["scene"]["board"][0] == game.game_id
    question = (await ann.press("End game"))["panel"]
    assert "was ended" in (await ann.press("End game", question))["scene"]["headline"]


async def test_only_members_have_a_seat(venue):
    game = await venue.start_together(ANN)
    for outsider in (Player(8, SERVER + 1), Player(9)):
        guest = await venue.sit(outsider)
        assert "scene" not in await guest.do("show", game=game.game_id)
        assert "/together" in (await guest.do("together"))["refused"]
    ann, ben, cat = [await venue.join(player, game) for player in (ANN, BEN, Player(3, SERVER))]
    await ann.until(lambda: len(ann.seats) == 3)
    await venue.door.do(THE_BOT, note_member_gone(SERVER, BEN.id))
    await ben.until(lambda: ben.scene["board"][0] != game.game_id and not ben.seats)
    await venue.door.do(Player(3, SERVER), DeleteData())
    assert "end" in await cat.do("look")
    await ann.until(lambda: ann.seats == [{"name": "Ann"}])


async def test_in_a_browser_the_others_card_bears_their_name(venue, browse):
    game = await venue.start_together(ANN)
    ann = await venue.join(ANN, game)
    window = await browse(f"{venue.address}/#{await venue.seat_secret(BEN, game)}", DESKTOP)
    await window.sees("At the table (2): Ann, <b>Ben</b>", "#seats")
    first, second = winning_moves(1)[:2]
    await window.carry(*first)
    await ann.until(lambda: ann.seats[1:] == [{"name": "<b>Ben</b>", "holding": str(first.card)}])
    await window.let_go()
    await ann.until(lambda: "played" in ann.note and "holding" not in ann.seats[1])
    await window.page.locator(f'[data-card="{second.card}"]').click()
    await window.sees("someone else's turn", "#tip")
    await ann.hold(second.card)
    await window.page.locator(f'[data-card="{second.card}"][data-holder="Ann"]').wait_for()
    await ann.play([second])
    await window.sees("2 moves", "#facts")


@pytest.mark.parametrize("how", ["hidden", "deleted", "rankings off"])
async def test_a_name_comes_off_the_other_tables_at_once(venue, club, how):
    game = await venue.start_together(ANN)
    ann, ben = [await venue.join(player, game) for player in (ANN, BEN)]
    await ben.play(winning_moves(1)[:1])
    await ann.until(lambda: "Ben" in ann.note)
    if how == "hidden":
        await club.admin(HideOrShow(BEN.id))
    else:
        await venue.door.do(BEN, DeleteData() if how == "deleted" else ChangeSetting("rankings", False))
    await ann.until(lambda: "Someone played" in ann.note)
    assert "Ben" not in ann.note


async def test_a_resent_move_is_not_taken_for_anothers_move_of_that_card(venue):
    game = await venue.start_together(ANN)
    ann, ben = [await venue.join(player, game) for player in (ANN, BEN)]
    move, seen = winning_moves(1)[0], ann.scene["board"]
    await ann.leave()
    await ben.play([move])
    await ann.connect()
    resent = {"do": "move", "card": str(move.card), "to": "b"}
    assert "refused" in await ann.request(resent, board=seen, again=True)


async def test_an_admin_can_end_anothers_board(venue):
    game = await venue.start_together(ANN)
    ben, admin = [await venue.join(player, game) for player in (BEN, Player(3, SERVER, is_admin=True))]
    assert "refused" in await ben.do("end-together")
    assert "panel" in await admin.do("end-together")
    assert len(admin.scene["tools"]) == len(ben.scene["tools"]) + 1
