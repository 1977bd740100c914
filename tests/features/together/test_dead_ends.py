"""A group is charged only for what it chose, is told the truth, and can always go on."""

from bastion.core.commands.moves import MakeMoves, Peek
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import BoardId
from bastion.engine.moves import Move
from bastion.engine.solver import Verdict, solve
from bastion.words import boards
from bastion.words.refusals import refusal_words
from tests.features.together.playing import DEAL_WITH_TRAPS, losing_moves, start, take_turns, winning_moves


async def as_it_stands(player, board):
    return await player(Peek(BoardId(board.id.game_id)))


async def move_by_whoever_may(players, board, move):
    for player in players:
        try:
            return await player(MakeMoves(board.id, move))
        except Refusal:
            continue
    raise AssertionError("nobody can move")


def out_and_back(position):
    """Return two moves that keep the game winnable and leave it as it was."""
    for move in position.legal_moves():
        away, back = position.play(move), Move(move.card, position.place_of(move.card))
        moves = away.legal_moves()
        is_reversible = back in moves and not any(each.goes_home for each in moves)
        if is_reversible and solve(away).verdict is Verdict.WINNABLE:
            return [str(move), str(back)]
    return None


async def board_with_a_detour(players):
    board = await players[0](start())
    for turn, move in enumerate(winning_moves()):
        if turn % 2 == 0 and (detour := out_and_back(board.position)) and losing_moves(board.position):
            return board, detour
        board = await players[turn % 2](MakeMoves(board.id, move))
    raise AssertionError("the line has no room for a detour")


async def test_the_same_losing_move_costs_one_life(group):
    ann, ben, cy = group
    board, detour = await board_with_a_detour([ann, ben])
    fatal = losing_moves(board.position)[0]
    board = await cy(MakeMoves(board.id, fatal))
    assert "tried" in refusal_words(await ann.refused(MakeMoves(board.id, fatal)))
    board = await take_turns([ann, ben], board, detour)
    await ann.refused(MakeMoves(board.id, fatal))
    assert (await as_it_stands(ann, board)).about.lives == 2


async def test_a_forbidden_move_costs_nothing(alice):
    board = await alice(start())
    for move in ("9C>home", "9C>a", "9C>1"):
        await alice.refused(MakeMoves(board.id, move), RefusalCode.BAD_MOVE)
    assert (await as_it_stands(alice, board)).id == board.id


async def test_a_card_typed_without_its_place_is_only_picked_up(alice):
    board = await alice(start())
    held = await alice(MakeMoves(board.id, "9c"))
    assert (str(held.held), held.id) == ("9C", board.id)


async def test_a_lost_game_has_no_par(club, group):
    board = await group[0](start(DEAL_WITH_TRAPS))
    board = await take_turns(group, board, [*losing_moves(board.position)[:2], "3S>b"])
    board = await club.alice(MakeMoves(board.id, losing_moves(board.position)[0]))
    heading, score, *_ = boards.victory(board)
    assert (heading, score) == ("Out of lives", "**1 move** · 0 lives")


async def test_a_pair_who_have_each_lost_a_life_play_on_to_the_win(group):
    pair = group[:2]
    board = await pair[0](start())
    for move in losing_moves(board.position)[:2]:
        board = await move_by_whoever_may(pair, board, move)
    for turn, move in enumerate(winning_moves()):
        board = await move_by_whoever_may(pair, board, move)
        if turn == 0:
            assert "Ben lost a life, so sits out 2 moves" in boards.prompt(board)
        if turn == 3:
            assert "sits out" not in boards.prompt(board) and "Ben moved last" in boards.prompt(board)
    assert board.position.is_won and board.about.lives == 1


async def test_a_game_ends_at_the_limit_of_turns(group, monkeypatch):
    for module in ("bastion.core.turns", "bastion.features.together.mode"):
        monkeypatch.setattr(f"{module}.TURNS_A_GAME", 4, raising=False)
    board = await take_turns(group, await group[0](start()), winning_moves()[:4])
    assert board.ending and not board.actions and "too many moves" in boards.victory(board)[0]
    assert (await group[1](start())).moves == 0
