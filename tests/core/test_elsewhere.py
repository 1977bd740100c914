"""Sending a tapped card on to its next place."""

from bastion import Card
from bastion.core.commands.moves import MoveElsewhere, Tap, Undo
from bastion.core.refusals import RefusalCode
from bastion.features.puzzles.commands import OpenPuzzle
from tests.club import line_of

NINE = Card.parse("9C")


async def test_a_tapped_card_goes_round_its_places_for_one_move_and_no_undo(club, alice):
    start = await alice.deal(1)
    first = await alice(Tap(start.id, NINE))
    assert (str(first.last_turn[0]), str(first.elsewhere.move)) == ("9C>8", "9C>7")
    await club.restart()
    second = await alice(MoveElsewhere(first.id))
    assert (second.position, second.moves) == (start.position.play(first.elsewhere.move), 1)
    await alice.refused(MoveElsewhere(first.id), RefusalCode.BOARD_CHANGED)
    third = await alice(MoveElsewhere(second.id))
    assert (third.position, third.moves) == (first.position, 1)
    assert await club.sql("SELECT undos FROM games") == [(0,)]
    assert (await alice(Undo(third.id))).position == start.position


async def test_every_offer_in_a_whole_game_is_another_legal_place_for_the_same_card(alice):
    board, offers = await alice.deal(3), 0
    for text in (each for each in line_of(3).split() if not each.endswith("home")):
        before, board = board.position, await alice.move(text)
        if board.elsewhere:
            offers += 1
            played = board.last_turn[0]
            assert board.elsewhere.position == before and board.elsewhere.move in before.legal_moves()
            assert board.elsewhere.move.card == played.card and board.elsewhere.move != played
    assert offers and board.position.is_won and board.elsewhere is None


async def test_it_is_not_offered_without_a_choice_without_autoplay_or_in_a_puzzle(alice):
    start = await alice.deal(1)
    assert start.elsewhere is None
    places = start.position.all_destinations()
    no_choice = next(card for card in places if len(places[card]) == 1)
    assert (await alice(Tap(start.id, no_choice))).elsewhere is None
    await alice.refused(MoveElsewhere(None), RefusalCode.NOT_IN_THIS_GAME)
    await alice(Undo(None))
    await alice.set(autoplay=False)
    assert (await alice.move("9c")).elsewhere is None
    await alice(OpenPuzzle(7))
    await alice.refused(MoveElsewhere(None), RefusalCode.NOT_IN_THIS_GAME)
