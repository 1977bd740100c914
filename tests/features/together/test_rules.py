"""The rules of playing together, at the door."""

import asyncio
import json
from dataclasses import dataclass

import pytest

from bastion.core import store
from bastion.core.command import Command
from bastion.core.commands.hints import Hint, Rewind
from bastion.core.commands.moves import MakeMoves, Peek, Restart, Show, Tap, Undo
from bastion.core.refusals import Busy, Refusal, RefusalCode
from bastion.core.views import Board, BoardId, Ending
from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.rules import Variant
from bastion.engine.solver import Verdict, solve
from bastion.features.accounts.commands.account import DeleteData, ExportData
from bastion.features.servers.commands.retention import DeleteServerData
from bastion.features.together import referee
from bastion.features.together.commands import (
    EndTogether,
    IsTogetherOn,
    StartTogether,
    SwitchTogether,
    open_boards,
    put_away_if_quiet,
)
from bastion.features.together.events import GroupBoardChanged
from bastion.features.together.refusals import TogetherRefusal as Why
from bastion.features.together.views import Result, TurnKind
from bastion.services.messages import note_sent
from bastion.words import boards
from bastion.words.refusals import refusal_words
from data import members
from tests.club import CHANNEL, SERVER
from tests.features.together.playing import (
    DEAL,
    DEAL_WITH_TRAPS,
    losing_move,
    losing_moves,
    moves_that,
    named,
    start,
    take_turns,
    winning_moves,
)


def as_it_stands(board):
    return Peek(BoardId(board.id.game_id))


async def test_a_win_names_everyone_and_changes_nobodys_own_game(club, group):
    ann, ben, cy = group
    own = await ann.deal(2)
    board = await take_turns([ann, ben], await cy(start()), winning_moves())
    finish, text = board.about.finish, "\n".join(boards.victory(board))
    assert (finish.result, finish.names, finish.server_wins) == (Result.WON, ["Ann", "Ben"], 1)
    assert f"{len(winning_moves())} moves (" in text and "3 lives" in text and "hardest move" in text
    hardest = finish.hardest
    assert str(hardest.move) == winning_moves()[hardest.number - 1]
    assert hardest.name == ["Ben", "Ann"][hardest.number % 2]
    assert 0 < hardest.traps <= len([*moves_that(Verdict.IMPOSSIBLE, hardest.before)])
    assert (await ann(Show(None))).id == own.id
    await ben.refused(Show(None), RefusalCode.NO_GAME)
    assert (await ann(start())).id.game_id != board.id.game_id


async def test_seeing_a_deal_counts_as_help(club, group):
    ann, ben, _ = group
    await ben(as_it_stands(await ann(start())))
    assert [(await each.win(DEAL)).about.aided for each in group] == [True, True, False]


async def test_loading_a_game_writes_nothing(club, alice, bob):
    @dataclass
    class Load(Command):
        async def run(self, context):
            await store.load(context, board.id)

    board = await alice(start())
    await bob(Load())
    assert await club.sql("SELECT player_id FROM help") == [(alice.id,)]


async def test_a_channel_has_one_open_board(club, group):
    first, second = await asyncio.gather(group[0](start()), group[1](start(2)))
    assert first.id == second.id == (await group[2](start(3))).id
    assert (await group[0](start(channel=CHANNEL + 1))).id != first.id


@pytest.mark.parametrize("variant", Variant)
async def test_a_random_deal_can_be_won(alice, variant):
    board = await alice(StartTogether("en", CHANNEL, variant))
    assert board.position.variant is variant and solve(board.position).verdict is Verdict.WINNABLE


async def test_what_cannot_be_started(club, alice):
    await alice.refused(start(7), Why.NOT_WINNABLE)
    await alice.refused(start((await club.daily()).deal), Why.IS_A_DAILY)
    await alice.at(None).refused(start(), Why.NEEDS_A_SERVER)
    assert "from 1 to" in refusal_words(await alice.refused(start(0)))
    assert await club.sql("SELECT count(*) FROM games") == [(0,)]


async def test_a_board_whose_deal_becomes_the_daily_gives_way(club, alice):
    board = await alice(start())
    await club.sql("UPDATE dailies SET deal = $1 WHERE day = $2", DEAL, str(club.today))
    club.skip(minutes=1)
    await alice.refused(MakeMoves(board.id, winning_moves()[0]), Why.IS_A_DAILY)
    assert (await alice(start(2))).about.deal == 2


async def test_nobody_moves_twice_in_a_row_within_a_minute(club, alice):
    first, second, *_ = winning_moves()
    board = await alice(MakeMoves((await alice(start())).id, first))
    club.skip(seconds=59)
    await club.restart()
    assert "1 second." in refusal_words(await alice.refused(MakeMoves(board.id, second), Why.JUST_MOVED))
    await alice.refused(Tap(board.id, Move.parse(second).card), Why.JUST_MOVED)
    club.skip(seconds=1)
    assert (await alice(MakeMoves(board.id, second))).moves == 2


async def test_a_turn_is_one_card_and_is_never_undone(alice, bob):
    board = await alice(start())
    await alice.refused(MakeMoves(board.id, " ".join(winning_moves()[:2])), Why.ONE_CARD)
    board = await alice(MakeMoves(board.id, winning_moves()[0]))
    for command in (Undo, Restart, Rewind):
        await bob.refused(command(board.id))
    await bob.at(SERVER + 1).refused(Peek(board.id), Why.NOT_A_MEMBER)
    assert (await bob(as_it_stands(board))).id == board.id


async def test_a_tap_with_a_choice_plays_nothing(alice):
    board = await alice(start())
    card = Card.parse("9C")
    held = await alice(Tap(board.id, card))
    assert (held.held, held.id) == (card, board.id)


async def test_three_losing_moves_end_the_game(club, group):
    board = dealt = await group[0](start(DEAL_WITH_TRAPS))
    for lives, player, move in zip((2, 1, 0), group, losing_moves(dealt.position), strict=False):
        board = await player(MakeMoves(board.id, move))
        assert (board.about.lives, board.position, board.moves) == (lives, dealt.position, 0)
        if lives == 1:
            assert "1 life" in boards.status(board) and "Ben tried **" in boards.prompt(board)
    assert (board.about.finish.result, board.ending) == (Result.LOST, Ending.LOST) and not board.actions
    assert await club.sql("SELECT state, result FROM games, together_boards") == [("lost", "lost")]


@pytest.mark.parametrize("deletes", [False, True])
async def test_whoever_cost_a_life_sits_out_three_moves(club, group, deletes):
    ann, ben, cy = group
    board = await ann(start())
    board = await ann(MakeMoves(board.id, losing_move(board.position)))
    if deletes:
        await ann(DeleteData())
    club.skip(minutes=2)
    for left, player, move in zip((3, 2, 1), (ben, cy, ben), winning_moves(), strict=False):
        assert (await ann.refused(MakeMoves(board.id, move), Why.SITTING_OUT)).values["moves"] == left
        board = await player(MakeMoves(board.id, move))
    assert (await ann(MakeMoves(board.id, winning_moves()[3]))).moves == 4


async def test_or_ten_minutes(club, alice):
    board = await alice(start())
    board = await alice(MakeMoves(board.id, losing_move(board.position)))
    club.skip(seconds=599)
    await alice.refused(MakeMoves(board.id, winning_moves()[0]), Why.SITTING_OUT)
    club.skip(seconds=1)
    assert (await alice(MakeMoves(board.id, winning_moves()[0]))).moves == 1


async def test_a_loss_that_the_referee_missed_costs_nobody(club, alice, bob, monkeypatch):
    def busy(*_):
        raise Busy(RefusalCode.SOLVER_BUSY)

    dealt = await alice(start(12))
    with monkeypatch.context() as patch:
        patch.setattr(referee, "judge", busy)
        fatal = next(
            move
            for move in moves_that(Verdict.IMPOSSIBLE, dealt.position)
            if referee.at_a_glance(dealt.position, Move.parse(move)).verdict is Verdict.UNKNOWN
        )
        board = await alice(MakeMoves(dealt.id, fatal))
    assert (board.moves, board.about.lives) == (1, 3)
    board = await bob(MakeMoves(board.id, str(board.position.legal_moves()[0])))
    assert (board.position, board.about.lives, board.about.news.kind) == (dealt.position, 3, TurnKind.BACK)
    assert (await take_turns([alice, bob], board, winning_moves(12))).about.finish.result is Result.WON


async def test_a_hint_needs_two_players_and_is_counted_once(club, group):
    ann, ben, cy = group
    board = await ann(Hint((await ann(start())).id))
    assert (board.advice, board.about.hints) == (None, 0) and "Ann wants a hint" in boards.prompt(board)
    await ann.refused(Hint(board.id), Why.ASKED_ALREADY)
    board = await cy(Hint((await ben(Hint(board.id))).id))
    assert board.advice.move and board.about.hints == 1
    board = await cy(MakeMoves(board.id, str(board.advice.move)))
    assert (board.advice, board.about.lives, board.about.hint_askers) == (None, 3, [])
    assert (await ben(Hint(board.id))).advice is None


async def test_or_one_after_ten_quiet_minutes(club, alice):
    board = await alice(Hint((await alice(start())).id))
    club.skip(minutes=10)
    assert (await alice(Hint(board.id))).advice.move


async def test_of_many_taps_at_once_one_lands_and_the_rest_cost_nothing(club):
    crowd = named(club, *"abcdefgh")
    board = await crowd[0](start())
    taps = (each(MakeMoves(board.id, losing_move(board.position))) for each in crowd)
    answers = await asyncio.gather(*taps, return_exceptions=True)
    late = [each for each in answers if not isinstance(each, Board)]
    assert len(late) == 7 and all(isinstance(each, Refusal) for each in late)
    assert {(each.code, each.board.about.lives) for each in late} == {(RefusalCode.BOARD_CHANGED, 2)}


async def test_only_its_starter_or_an_admin_ends_it(club, alice, bob):
    for ender in (alice, club.admin):
        board = await alice(start())
        await bob.refused(EndTogether(board.id, agreed=True), Why.NOT_THE_STARTER)
        await ender.refused(EndTogether(board.id), Why.WOULD_END)
        assert (await ender.insist(EndTogether(board.id))).about.finish.result is Result.ENDED
        await bob.refused(MakeMoves(board.id, winning_moves()[0]), RefusalCode.BOARD_CHANGED)


async def test_it_is_put_away_after_seven_quiet_days(club, alice):
    board = await alice(start())
    await club.bot(note_sent(board.about.key, CHANNEL, 6))
    club.skip(days=6)
    await alice(MakeMoves(board.id, winning_moves()[0]))
    for days, still_open in ((6, [(CHANNEL, 6)]), (1, [])):
        club.skip(days=days)
        await club.bot(put_away_if_quiet(board.id.game_id))
        assert await open_boards(club.app.db, SERVER) == still_open
    assert (await alice(as_it_stands(board))).about.finish.result is Result.QUIET
    assert club.events.count(GroupBoardChanged(SERVER)) == 2


async def test_turning_it_off_keeps_the_board(club, alice):
    board = await alice(start())
    await alice.refused(SwitchTogether(False), RefusalCode.NOT_AN_ADMIN)
    await club.admin(SwitchTogether(False))
    assert not await club.admin(IsTogetherOn())
    for command in (start(), Hint(board.id), move := MakeMoves(board.id, winning_moves()[0])):
        await alice.refused(command, Why.TURNED_OFF)
    await club.admin(SwitchTogether(True))
    assert (await alice(move)).moves == 1


async def test_a_hidden_member_cannot_move_and_is_not_named(club, group):
    ann, ben, _ = group
    board = await ann(MakeMoves((await ann(start())).id, winning_moves()[0]))
    await members.set_hidden(club.app.db, SERVER, ann.id, True)
    club.skip(minutes=2)
    for command in (start(), Hint(board.id), MakeMoves(board.id, winning_moves()[1]), EndTogether(board.id)):
        await ann.refused(command, Why.HIDDEN)
    assert boards.prompt(await ben(Peek(board.id))).startswith("Someone played")


async def test_export_and_deletion(club, group):
    ann, ben, _ = group
    board = await take_turns([ann, ben], await ann(start()), winning_moves()[:3])
    with (await ann(ExportData(10**6))).file as file:
        text = file.read().decode()
    data = json.loads(text)
    assert [turn["move"] for turn in data["together_turns"]] == winning_moves()[:3:2]
    assert len(data["together_boards_begun"]) == 1 and not data["games"]
    assert str(ben.id) not in text and "Ben" not in text
    await ann(DeleteData())
    for table in ("games", "together_boards", "together_turns", "message_names"):
        assert str(ann.id) not in str(await club.sql(f"SELECT * FROM {table}"))
    board = await ben(Peek(board.id))
    assert board.moves == 3 and boards.prompt(board).startswith("Someone played")
    await club.admin(SwitchTogether(False))
    await club.admin(DeleteServerData())
    for table in ("games", "together_boards", "together_turns", "together_off", "messages"):
        assert await club.sql(f"SELECT * FROM {table}") == []
