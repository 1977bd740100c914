"""/together in a channel."""

from datetime import timedelta

import discord
import pytest

import bastion
from bastion.core.commands.moves import MakeMoves
from bastion.core.player import THE_BOT, Player
from bastion.core.views import BoardId
from bastion.engine.aids import collect
from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.puzzles.reasons import are_alike, distinct_moves
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.servers.commands.membership import note_server_missing, note_servers
from bastion.features.table.commands import InSession, StartSession
from bastion.features.together.commands import SwitchTogether
from bastion.words.moves import move_words
from tests.features.together.playing import DEAL, losing_move, post_board, winning_moves

DEALT = collect(bastion.deal(DEAL))[0]


async def play(person, board, position, text):
    """Tap the card, and answer if asked where it goes. Give the position after the move."""
    move = Move.parse(text)
    move = next(each for each in distinct_moves(position, move.card) if are_alike(position, each, move))
    answer = await person.click(board, move.card.label)
    if answer.private:
        await person.actor.click(
            answer.handle, custom_id=answer.buttons[move_words(position, move)]["custom_id"]
        )
    return collect(position.play(move))[0]


def a_line_by_taps(position):
    """Each move is found afresh, since a tap takes the first of two empty places."""
    return str(next(move for move in bastion.solve(position, "short").moves if not move.goes_home))


async def test_two_players_win_across_a_restart(world):
    board, position = await post_board(world.alice, deal=3), collect(bastion.deal(3))[0]
    assert (
        board.stored.interaction_metadata is None and "3 lives" in board.text and "Undo" not in board.buttons
    )
    for turn in range(40):
        name = ("alice", "bob")[turn % 2]
        position = await play(getattr(world, name), board, position, a_line_by_taps(position))
        if position.is_won:
            break
        assert f"{name} played" in board.text and f"{turn + 1} move" in board.text
        if turn == 2:
            await world.restart()
    assert "You won together" in board.text and "alice, bob" in board.text and "hardest move" in board.text
    assert board.file.startswith(b"GIF") and board.rows == [["Again", "Menu"]]
    stats = (await world.bob.slash("stats")).text
    assert "Your record" in stats and "won 1 game together" in stats
    await world.bob.click(board, "Again")
    again = world.posts()[-1]
    assert not again.private and "0 moves" in again.text and "You won together" in board.text


async def test_a_life_a_late_tap_and_a_hint(world):
    alice, bob = world.alice, world.bob
    board = await post_board(alice, deal=DEAL)
    late_id, question = board.buttons["9♣"]["custom_id"], await bob.click(board, "9♣")
    assert question.private and "3 lives" in board.text
    await play(alice, board, DEALT, losing_move(DEALT))
    assert "2 lives" in board.text and "alice tried" in board.text
    for late in (await bob.click(question, question.enabled[0]), await bob.forge(board, late_id)):
        assert late.private and "did nothing" in late.text and "alice tried" in late.text
    assert "sit out" in (await alice.click(board, "9♣")).text
    assert "alice wants a hint" in (await alice.click(board, "Hint")).text
    await bob.click(board, "Hint")
    assert "1 hint" in board.text and "Hint: " in board.text
    await bob.click(board, "Play hint")
    assert "bob played" in board.text and "2 lives" in board.text
    assert "three lives" in (await bob.click(board, "Rules")).text


async def test_a_second_command_moves_the_board_down_and_outlives_a_deleted_message(world):
    first = await post_board(world.alice, deal=DEAL)
    await play(world.alice, first, DEALT, winning_moves()[0])
    second = await post_board(world.bob)
    assert [post.id for post in world.posts()] == [second.id] and "1 move" in second.text
    world.env.backend.delete_message(second.channel_id, second.id)
    assert "open already" in (await world.bob.slash("together", deal=2)).text
    [third] = world.posts()
    assert f"deal {DEAL}\n" in third.text and "1 move" in third.text
    assert "Only an admin" in (await world.bob.click(third, "End game")).text
    question = await world.admin.click(third, "End game")
    await world.admin.actor.click(question.handle, label="End game")
    assert "was ended" in third.text and third.rows == [["Again", "Menu"]]


async def test_an_old_board_that_discord_failed_to_delete_goes_later_even_after_a_restart(world):
    first = await post_board(world.alice, deal=DEAL)
    await play(world.alice, first, DEALT, winning_moves()[0])
    world.env.inject_error("DELETE", "/channels/*/messages/*", status=503)
    second = await post_board(world.bob)
    assert [post.id for post in world.posts()] == [first.id, second.id]
    await world.restart(down_for=timedelta(minutes=1))
    await world.tick()
    assert [post.id for post in world.posts()] == [second.id]
    assert world.sql("SELECT count(*) FROM messages") == [(1,)]


async def test_the_message_follows_moves_made_elsewhere_and_deletion(world):
    board = await post_board(world.alice, deal=DEAL)
    [(game_id,)], player = (
        world.sql("SELECT id FROM games"),
        Player(77, world.channel.guild.id, name="**Eve** @everyone"),
    )
    await world.app.door.do(player, MakeMoves(BoardId(game_id), winning_moves()[0]))
    await world.tick()
    assert "\\*\\*Eve\\*\\* @\u200beveryone played" in board.text
    await world.app.door.do(player, DeleteData())
    await world.tick()
    assert "Eve" not in board.text and "Someone played" in board.text


async def test_it_says_so_where_it_cannot_keep_a_board(world):
    guild = world.channel.guild
    denied = {guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = guild.create_text_channel("no-files", overwrites=denied)
    answer = await world.join("carol", channel).slash("together")
    assert answer.private and "Attach Files" in answer.text and not world.sql("SELECT * FROM games")


async def after_one_move(world, deal=DEAL):
    board, position = await post_board(world.alice, deal=deal), collect(bastion.deal(deal))[0]
    await play(world.alice, board, position, a_line_by_taps(position))
    return board


@pytest.mark.parametrize("cause", ["dormant", "off"])
async def test_days_on_which_nobody_can_move_are_not_quiet_days(world, cause):
    board, server_id, do = await after_one_move(world), world.channel.guild.id, world.app.door.do
    admin = Player(world.admin.id, server_id, is_admin=True)
    await (
        do(THE_BOT, note_server_missing(server_id))
        if cause == "dormant"
        else do(admin, SwitchTogether(False))
    )
    await world.skip(days=8)
    await (do(THE_BOT, note_servers({server_id})) if cause == "dormant" else do(admin, SwitchTogether(True)))
    await world.skip(days=6)
    assert "Hint" in board.enabled
    await world.skip(days=1)
    await world.tick()
    assert "seven quiet days" in board.text


async def test_the_end_does_not_name_someone_who_has_left(world):
    board = await after_one_move(world)
    world.channel.guild.remove_member(world.alice.user)
    await world.skip(hours=3)
    await world.admin.actor.click((await world.admin.click(board, "End game")).handle, label="End game")
    await world.tick()
    assert "was ended" in board.text and "alice" not in board.text


async def test_asking_for_a_hint_spoils_nobodys_tap(world):
    board = await post_board(world.alice, deal=DEAL)
    question, hint = await world.bob.click(board, "9♣"), board.buttons["Hint"]["custom_id"]
    for person in (world.alice, world.admin):
        await person.forge(board, hint)
    assert "1 hint" in board.text
    await world.bob.actor.click(question.handle, custom_id=question.buttons[question.enabled[0]]["custom_id"])
    await world.tick()
    assert "bob played" in board.text
    assert "had just changed" in (await world.alice.forge(board, hint)).text


async def test_a_deleted_players_wish_for_a_hint_goes_with_them(world):
    board = await post_board(world.alice, deal=DEAL)
    assert "If you agree" in (await world.alice.click(board, "Hint")).text
    await world.app.door.do(Player(world.alice.id), DeleteData())
    await world.tick()
    assert "If you agree" not in board.text


async def test_deleting_the_servers_data_names_its_boards_and_blanks_an_untouched_one(world):
    await world.admin.slash("setup", channel=world.channel)
    board, panel = await post_board(world.alice, deal=DEAL), await world.admin.slash("setup")
    assert "together, open or finished: 1" in (await world.admin.click(panel, "Delete server data")).text
    await world.admin.click(panel, "Delete for good")
    await world.tick()
    assert board.rows == []


async def test_a_deal_that_has_since_become_the_daily_gets_no_replay(world):
    board = await after_one_move(world, world.daily(world.today + timedelta(2))[0])
    await world.skip(days=2)
    await world.bob.slash("together", deal=DEAL)
    await world.tick()
    assert "was ended" in board.text and not board.file.startswith(b"GIF")


def edits_of(world, board):
    path = f"/channels/{board.channel_id}/messages/{board.id}"
    return sum((each.method, each.path) == ("PATCH", path) for each in world.env.http_requests)


async def test_a_tap_that_redraws_the_board_costs_no_edit(world):
    board = await post_board(world.alice, deal=DEAL)
    await world.alice.click(board, "Hint")
    await world.tick()
    assert "wants a hint" in board.text and edits_of(world, board) == 0


async def test_moves_at_the_table_are_gathered_into_one_edit(world):
    board, do = await post_board(world.alice, deal=DEAL), world.app.door.do
    players = [Player(each, world.channel.guild.id) for each in (77, 78)]
    seats = [await do(player, StartSession("en", world.channel.id)) for player in players]
    [(game_id,)] = world.sql("SELECT id FROM games")
    for seat, move in zip(seats * 2, winning_moves(), strict=False):
        await do(seat.player, InSession(seat, MakeMoves(BoardId(game_id), move)))
        await world.env.settle()
    await world.env.advance_time(2)
    assert "4 moves" in board.text and edits_of(world, board) == 1


async def test_a_sit_out_leaves_the_board_when_its_time_is_up(world):
    board = await post_board(world.alice, deal=DEAL)
    await play(world.alice, board, DEALT, losing_move(DEALT))
    assert "alice lost a life, so sits out 3 moves" in board.text
    await world.restart()
    await world.skip(minutes=10)
    assert "sits out" not in board.text and "2 lives" in board.text


async def test_a_board_that_discord_did_not_take_arrives_later_and_once(world):
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    assert "keep trying" in (await world.alice.slash("together", deal=DEAL)).text
    await world.restart()
    await world.tick(2)
    assert ["3 lives" in post.text for post in world.posts()] == [True]


async def test_a_late_tap_redraws_a_board_that_the_bot_cannot_edit(world):
    board = await post_board(world.alice, deal=DEAL)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=None)
    await play(world.alice, board, DEALT, str(distinct_moves(DEALT, Card.parse("9C"))[0]))
    await world.tick()
    assert "alice" not in board.text
    assert f"can't update my messages in <#{board.channel_id}>" in (await panel_of(world)).text
    assert "did nothing" in (await world.bob.click(board, "Hint")).text and "alice" in board.text


async def panel_of(world):
    return await world.admin.click(await world.admin.slash("setup"), "More")


@pytest.mark.parametrize("deleted", ["channel", "message"])
async def test_no_post_links_to_a_deleted_board(world, deleted):
    games = world.channel.guild.create_text_channel("games")
    await world.admin.slash("setup", channel=world.channel)
    board = await post_board(world.join("carol", games), deal=DEAL)
    await world.tick(2)
    assert str(board.id) in str(world.posts()[0].stored)
    if deleted == "channel":
        world.env.backend.delete_channel(games.id)
    else:
        world.env.backend.delete_message(games.id, board.id)
    await world.skip(minutes=15)
    await world.tick(2)
    assert str(board.id) not in str(world.posts()[0].stored)
