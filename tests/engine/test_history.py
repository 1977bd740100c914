from hypothesis import given

import bastion
from bastion import Move
from bastion.engine.aids import Aids
from bastion.engine.cards import DECK
from bastion.engine.history import History, read_turns, write_turns
from bastion.engine.moves import count_moves
from tests.engine.games import histories


@given(histories())
def test_there_are_always_52_cards(stages):
    for position in (stage.position for stage in stages):
        home = [card for card in DECK if card.rank <= position.foundations[card.suit]]
        out = [card for pile in (*position.columns, position.cells) for card in pile if card]
        assert sorted(home + out) == sorted(DECK)


@given(histories())
def test_undo_restores_every_stage_and_redo_brings_it_back(stages):
    game = stages[-1]
    for earlier in reversed(stages[:-1]):
        game = game.undo()
        assert (game.position, game.played) == (earlier.position, earlier.played)
    assert game.undo() is game
    for later in stages[1:]:
        game = game.redo()
        assert (game.position, game.played) == (later.position, later.played)
    assert game.redo() is game


@given(histories())
def test_the_line_replays_to_the_position_and_gives_the_score(stages):
    game = stages[-1]
    last = game.steps()[-1]
    assert game.dealt.play_all(game.line, take_back=True) == game.position == last.position
    assert game.moves == count_moves(game.line)
    assert game.last_move == ((last.moves[0], last.origin) if last.moves else None)


def test_a_new_move_forgets_what_was_undone():
    game = History.begin(bastion.deal(1), Aids()).play([Move.parse("9C>7")], Aids()).undo()
    assert write_turns(game.undone) == "9C>7"
    assert game.play([Move.parse("8C>10")], Aids()).undone == ()


@given(histories())
def test_turns_are_read_back_as_they_were_written(stages):
    assert read_turns(write_turns(stages[-1].played)) == stages[-1].played
