import io

import pytest
from PIL import Image

import bastion
from tests.world import win_by_controls, winning_text


async def test_a_board_is_private_with_a_picture_and_five_rows(world):
    board = await world.alice.slash("play", deal=1)
    assert board.private
    assert board.rows == [
        ["6♦", "8♠", "8♦", "Q♠", "6♣"],
        ["3♦", "8♣", "10♣", "6♠", "9♣"],
        ["2♥", "6♥", "Undo", "Hint"],
        [""],
        ["Menu", "New"],
    ]
    assert board.enabled == ["8♣", "10♣", "9♣", "Hint", "Menu", "New"]
    assert list(board.options) == ["9♣ on 8♣"]
    picture = Image.open(io.BytesIO(board.file))
    assert picture.width > picture.height
    assert "6 of diamonds" in board.attachment.description


@pytest.mark.parametrize("game", ["bastion", "fortress"])
async def test_a_whole_game_is_won_by_buttons_and_menu_alone(world, game):
    board = await world.alice.slash("play", deal=2, game=game)
    await win_by_controls(world.alice, board, 2, game)
    assert "You won" in board.text
    assert {"Share", "Review", "New"} <= set(board.enabled)


async def test_a_whole_game_is_won_by_move(world):
    await world.alice.slash("play", deal=3)
    assert "You won" in (await world.alice.slash("move", moves=winning_text(3))).text
    assert "over" in (await world.alice.slash("undo")).text


async def test_a_tap_is_one_request_that_edits_in_place_with_a_new_file_name(world):
    board = await world.alice.slash("play", deal=1)
    name, requests = board.attachment.filename, len(world.env.http_requests)
    assert (await world.alice.click(board, "8♣")).id == board.id
    assert len(world.env.http_requests) == requests + 1
    assert board.attachment.filename != name
    assert "1 move" in board.text


async def test_a_game_carries_on_after_a_restart(world):
    board = await world.alice.slash("play", deal=2)
    first, *rest = winning_text(2).replace("home ", "home,").split(" ")
    board = await world.alice.slash("move", moves=first)
    before = board.rows
    await world.restart()
    await world.alice.click(board, "Undo")
    await world.alice.click(board, "Redo")
    assert board.rows == before
    assert "You won" in (await world.alice.slash("move", moves=" ".join(rest))).text


async def test_buttons_still_work_long_after_anyone_played(world):
    await world.alice.slash("play", deal=1)
    board = await world.bob.slash("play", deal=1)
    await world.env.advance_time(16 * 60)
    assert "1 move" in (await world.bob.click(board, "8♣")).text


async def test_undo_takes_back_the_tap_and_the_cards_that_it_sent_home(world):
    await world.alice.slash("play", deal=1)
    board = await world.alice.slash("move", moves="9c on 8c")
    before = board.rows
    await world.alice.click(board, "7♦")
    assert "1/52 home" in board.text
    await world.alice.click(board, "Undo")
    assert board.rows == [*before[:-1], ["Redo", "Restart", "New"]]
    assert "0/52 home" in board.text


async def test_restart_can_be_undone(world):
    board = await world.alice.slash("play", deal=1)
    await world.alice.click(board, "9♣")
    await world.alice.click(board, "Restart")
    assert "0 moves" in board.text
    assert "1 move" in (await world.alice.slash("undo")).text


async def test_a_random_game_is_winnable_and_a_bare_play_resumes_it(world):
    assert "easy" in (await world.alice.slash("play")).text  # as a first game always is
    ((deal,),) = world.sql("SELECT deal FROM games")
    assert bastion.solve(bastion.deal(deal)).verdict == "winnable"
    assert f"deal {deal}" in (await world.alice.slash("play")).text
    assert len(world.sql("SELECT * FROM games")) == 1


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
async def test_a_difficulty_can_be_asked_for(world, difficulty):
    assert difficulty in (await world.alice.slash("play", difficulty=difficulty)).text
    assert "not both" in (await world.alice.slash("play", difficulty=difficulty, deal=5)).text


async def test_replacing_a_game_with_moves_asks_first_and_keeps_the_old_one(world):
    alice = world.alice
    old = await alice.slash("play", deal=1)
    await alice.click(old, "9♣")
    question = await alice.slash("play", deal=2, game="fortress")
    assert question.enabled == ["Keep playing", "Start new game"]
    assert "deal 1" in (await alice.click(question, "Keep playing")).text
    question = await alice.slash("play", deal=2, game="fortress")
    assert "Fortress · deal 2" in (await alice.click(question, "Start new game")).text
    assert world.sql("SELECT deal, state FROM games") == [(1, "replaced"), (2, "open")]
    await alice.click(old, "Undo")
    assert "given up" in old.text
    assert "Undo" not in old.buttons


async def test_new_replaces_an_untouched_game_without_asking(world):
    board = await world.alice.slash("play", deal=1)
    assert (await world.alice.click(board, "New")).id == board.id
    assert "deal 1\n" not in board.text
    assert "Hint" in board.enabled


async def test_a_doubled_confirmation_starts_one_game(world):
    board = await world.alice.slash("play", deal=1)
    await world.alice.click(board, "9♣")
    await world.alice.click(board, "New")
    confirm = board.buttons["Start new game"]["custom_id"]
    await world.alice.forge(board, confirm)
    await world.alice.forge(board, confirm)
    assert len(world.sql("SELECT * FROM games")) == 2


async def test_a_game_follows_its_player_to_other_servers_and_dms(world):
    await world.alice.slash("play", deal=1)
    elsewhere = world.join(world.alice, world.server())
    await elsewhere.slash("move", moves="9c")
    board = await world.in_dm(world.alice).slash("board")
    assert "1 move" in board.text
    assert "0 moves" in (await world.in_dm(world.alice).click(board, "Undo")).text


async def test_commands_act_on_the_game_last_touched(world):
    practice = await world.alice.slash("play", deal=1)
    await world.alice.slash("daily")
    assert "Full deal" in (await world.alice.slash("board")).text
    await world.alice.click(practice, "9♣")
    assert "deal 1" in (await world.alice.slash("board")).text
    assert "deal 1" in (await world.alice.slash("undo")).text


@pytest.mark.parametrize("command", ["board", "undo", "hint"])
async def test_commands_without_a_game_say_how_to_start(world, command):
    reply = await world.alice.slash(command)
    assert reply.private
    assert "/play" in reply.text


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("8c on 8d", "8♣ can't go on 8♦: suits differ"),
        ("9c, 8c on 8d", "Move 2, 8♣ on 8♦"),
        ("9c 8c", "`9c on 8c`"),
        ("@everyone", "`@everyone`"),
        ("9c, " * 600, "2,000 characters"),
    ],
)
async def test_a_bad_move_is_explained_in_private_and_changes_nothing(world, typed, why):
    await world.alice.switch("Public boards")
    await world.alice.slash("play", deal=1)
    before = world.sql("SELECT * FROM games")
    reply = await world.alice.slash("move", moves=typed)
    assert reply.private
    assert why in reply.text
    assert world.sql("SELECT * FROM games") == before


async def test_a_stale_or_doubled_click_redraws_and_plays_nothing(world):
    old = await world.alice.slash("play", deal=1)
    tap = old.buttons["9♣"]["custom_id"]
    current = await world.alice.slash("move", moves="9c")
    await world.alice.forge(old, tap)
    assert old.rows == current.rows
    assert "1 move" in old.text


async def test_autocomplete_offers_moves_that_can_be_played(world):
    async def suggestions(typed):
        choices = await world.alice.actor.autocomplete(world.channel, "move", "moves", typed)
        return [choice["value"] for choice in choices]

    assert await suggestions("") == []
    await world.alice.slash("play", deal=1)
    assert await suggestions("9") == ["9♣ on 10♣", "9♣ on 8♣"]
    assert "9c on 8c, 7♦ on 8♦" in await suggestions("9c on 8c, 7")
    assert await suggestions("9c on 8c, 9c on 10c, " * 5) == []
    assert "2 moves" in (await world.alice.slash("move", moves="9c on 8c, 7♦ on 8♦")).text


async def test_a_dead_end_is_named_unasked_and_is_not_help(world):
    stuck = await world.alice.slash("play", deal=46)
    assert "stuck" in stuck.text
    shuttling = await world.alice.slash("play", deal=795)
    assert "no way forward" in shuttling.text
    assert "stuck" not in shuttling.text
    assert "9♦" in shuttling.enabled
    assert world.sql("SELECT count(*) FROM help") == [(0,)]


async def test_take_back_brings_a_card_from_home_and_stays_out_of_the_records(world):
    await world.alice.slash("play", deal=2, take_back=True)
    position, line = bastion.deal(2), winning_text(2).split()
    while not (position.empty_columns and position.cards_home):
        position = position.play(line[0])
        board = await world.alice.slash("move", moves=line.pop(0))
    card = position.foundation_tops()[0]
    await world.alice.pick(board, f"{card.label} to {position.empty_columns[0].label}")
    assert f"{position.cards_home - 1}/52 home" in board.text
    assert "You won" in (await world.alice.slash("move", moves=f"{card}>home " + " ".join(line))).text
    assert "No finished games" in (await world.alice.slash("stats", game="bastion")).text
