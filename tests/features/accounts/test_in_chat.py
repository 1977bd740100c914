from types import SimpleNamespace

import pytest

import bastion
from bastion.core.store import cards_of
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.notation.choices import other_moves
from bastion.services.solver import deal_stock, searches
from bastion.words.accounts import DECKS
from bastion.words.moves import choice_words
from tests.world import solution, winning_text


async def test_settings_are_each_users_own_and_outlive_a_restart(world):
    await world.alice.switch("Coach", "Winnable")
    await world.restart()
    hers, his = [(await each.slash("settings")).text.splitlines() for each in (world.alice, world.bob)]
    assert {"✅ Coach: on", "⬜ Winnable: off", "✅ Autoplay: on"} <= set(hers)
    assert {"⬜ Coach: off", "✅ Winnable: on"} <= set(his)


async def test_with_autoplay_off_a_card_is_picked_up_and_then_put_down(world):
    await world.alice.switch("Autoplay")
    board = await world.alice.slash("play", deal=1)
    before = board.rows
    await world.alice.click(board, "9♣")
    assert board.enabled == ["8♣", "10♣", "Cancel"]
    assert board.rows[:3] == before[:3]
    assert (await world.alice.click(board, "Cancel")).rows == before
    await world.alice.click(board, "9♣")
    assert (await world.alice.click(board, "8♣")).rows[1] == ["3♦", "9♣", "10♣", "6♠", "7♦"]


async def test_a_game_is_won_with_every_aid_off(world):
    await world.alice.switch("Autoplay", "Auto-collect", "Auto complete")
    board, position = await world.alice.slash("play", deal=3), bastion.deal(3)
    for move in solution(3):
        await world.alice.click(board, move.card.label)
        target = None if move.goes_home else position.top(move.to)
        await world.alice.click(
            board, "Home" if move.goes_home else target.label if target else f"({move.to})"
        )
        position = position.play(move)
    assert "You won" in board.text


async def test_changing_aids_mid_game_changes_nothing_already_played(world):
    await world.alice.slash("play", deal=1)
    board = await world.alice.slash("move", moves="9c on 8c, 7d")
    await world.alice.switch("Auto-collect")
    assert "0/52" in (await world.alice.click(board, "Undo")).text
    assert "1/52" in (await world.alice.click(board, "Redo")).text
    await world.alice.click(board, "Undo")
    assert "0/52" in (await world.alice.click(board, "7♦")).text
    assert "1/52" in (await world.alice.click(board, "A♣")).text


async def test_each_card_style_is_a_different_picture_with_its_own_name(world):
    await world.alice.slash("play", deal=1)
    panel, boards = await world.alice.slash("settings"), []
    for style in DECKS.values():
        await world.alice.pick(panel, style)
        boards.append(await world.alice.slash("board"))
    assert len({board.file for board in boards}) == len({board.attachment.filename for board in boards}) == 3


async def test_the_text_board_takes_the_place_of_the_picture(world):
    board = await world.alice.slash("play", deal=1)
    await world.alice.switch("Text board")
    await world.alice.click(board, "9♣")
    assert not board.stored.attachments
    assert "Column 8: **9♣** on 10♣" in board.text
    await world.alice.click(board, "Restart")
    won = await world.alice.slash("move", moves=winning_text(1))
    assert "Column 1:" in (await world.alice.click(won, "Review")).text


async def test_a_menu_of_more_than_25_moves_is_paged(world):
    await world.alice.slash("play", deal=1)
    position = bastion.Position.parse(
        "ACKCQCJCTC9C8C7C6C5C4C3C2C ADKDQDJDTD9D8D7D6D5D4D3D2D - - - - - - - - - -"
    )
    cards = cards_of(History.begin(position, Aids()))
    world.sql(
        "UPDATE games SET dealt = ?, position = ?, played = ?, undone = ?, checksum = ?",
        *cards,
        cards.checksum,
    )
    board, seen = await world.alice.slash("board"), set()
    for _ in range(2):
        seen |= set(board.options)
        await world.alice.pick(board, "More moves…")
    assert seen == {choice_words(choice)[0] for choice in other_moves(position)} | {"More moves…"}
    await world.alice.forge(board, board.menu["custom_id"], ["KC>3 in order"])
    assert "**22 moves** · 39/52" in board.text  # the last card goes home from where it was parked
    assert "0 moves" in (await world.alice.click(board, "Undo")).text


@pytest.mark.parametrize(("off", "dealt"), [([], 2), (["Winnable"], 46)])
async def test_a_deal_that_cannot_be_won_is_passed_over_unless_winnable_is_off(
    world, monkeypatch, off, dealt
):
    monkeypatch.setattr(deal_stock, "shipped", tuple)
    await world.alice.switch(*off)
    board = await world.alice.slash("play", deal=1)

    async def in_this_process(asker, job, *arguments):  # a worker's draws cannot be seeded
        return job(*arguments)

    draws = iter([46, 2])
    monkeypatch.setattr(searches, "secrets", SimpleNamespace(randbelow=lambda _: next(draws) - 1))
    monkeypatch.setattr(world.app.workers, "run", in_this_process)
    await world.alice.click(board, "New")
    assert f"deal {dealt}\n" in board.text
