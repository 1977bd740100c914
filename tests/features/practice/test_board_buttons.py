"""A board made for the thumb."""

import pytest

from bastion.words.accounts import DECKS
from renderer.themes import COLOURS, Theme

BLUE, GREY, GREEN, RED = 1, 2, 3, 4  # Discord's button styles


def nearest_style(ink):
    red, green, blue = ink
    return GREY if max(ink) - min(ink) < 20 else {red: RED, green: GREEN, blue: BLUE}[max(ink)]


@pytest.mark.parametrize("theme", Theme)
async def test_a_cards_button_has_the_colour_of_its_suit_in_the_picture(world, theme):
    await world.alice.pick(await world.alice.slash("settings"), DECKS[theme])
    await world.alice.switch("Autoplay")
    board = await world.alice.slash("play", deal=1)
    wanted = dict(zip("♣♦♥♠", map(nearest_style, COLOURS[theme].suits), strict=True))

    def styles():
        return {(label[-1], each["style"]) for label, each in board.buttons.items() if label[-1] in wanted}

    assert styles() == set(wanted.items())
    await world.alice.click(board, "9♣")
    assert "Cancel" in board.enabled and styles() == set(wanted.items())


async def test_elsewhere_sends_a_tapped_card_round_its_other_places_for_no_extra_move(world):
    board = await world.alice.slash("play", deal=1)
    assert "Elsewhere" not in board.buttons
    await world.alice.click(board, "9♣")
    on_the_ten = board.rows
    assert on_the_ten[1][1:3] == ["8♣", "9♣"] and "9♣ on 8♣" in board.text
    await world.alice.click(board, "Elsewhere")
    assert board.rows[1][1:3] == ["9♣", "10♣"] and "**1 move**" in board.text and "9♣ on 10♣" in board.text
    await world.restart()
    assert (await world.alice.click(board, "Elsewhere")).rows == on_the_ten
    await world.alice.click(board, "Undo")
    assert "**0 moves**" in board.text and "Elsewhere" not in board.buttons


async def test_a_held_card_is_offered_home_only_if_it_can_go_there(world):
    await world.alice.switch("Autoplay")
    board = await world.alice.click(await world.alice.slash("play", deal=1), "9♣")
    assert board.rows[-1] == ["Cancel"]
