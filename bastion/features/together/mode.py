"""The rules of playing together: taking turns, three lives, and hints that two must ask for."""

from asyncio import timeout
from contextlib import suppress
from dataclasses import replace

from bastion.core import store
from bastion.core.chosen_moves import first_without_place
from bastion.core.context import Context
from bastion.core.events import Event
from bastion.core.game import Game, Mode, Outcome
from bastion.core.limits import TURNS_A_GAME
from bastion.core.player import THE_BOT
from bastion.core.refusals import Busy, Refusal, Unplayable
from bastion.core.scores import Par, Score
from bastion.core.views import Action
from bastion.engine.aids import Aids, tap
from bastion.engine.cards import Card
from bastion.engine.difficulty import grade
from bastion.engine.moves import Move
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.engine.position import Position
from bastion.engine.puzzles.reasons import distinct_moves
from bastion.engine.solver import Verdict
from bastion.features.practice.events import HelpTaken
from bastion.features.together import referee
from bastion.features.together.about import describe
from bastion.features.together.endings import status_for
from bastion.features.together.events import GroupGameEnded, GroupTurnTaken
from bastion.features.together.refusals import TogetherRefusal
from bastion.features.together.state import (
    QUIET_SECONDS_FOR_A_HINT,
    SECONDS_SAT_OUT,
    TRIES,
    TogetherState,
    mark_of,
)
from bastion.features.together.views import KIND, AboutTogether, Result, TurnKind
from bastion.services import marks
from bastion.services.registry import services
from bastion.services.solver import searches
from data import members, together
from data.errors import StorageError
from data.games import StoredGame
from data.together import StoredTurn

GroupGame = Game[TogetherState]

_SECONDS_TO_JUDGE = 10


class TogetherMode(Mode[TogetherState]):
    name = KIND
    judges_moves = True
    fixed_aids = Aids()

    async def read_state(self, context: Context, stored: StoredGame) -> TogetherState:
        db, player = context.db, context.player
        if (board := await together.board(db, stored.id, player.id)) is None:
            raise ValueError("it has no board")
        if player != THE_BOT and await services(context).calendar.is_secret(stored.deal):
            raise Unplayable(TogetherRefusal.IS_A_DAILY)
        turns = await together.turns(db, stored.id, stored.revision)
        return TogetherState(
            difficulty=grade(stored.level) if stored.level else None,
            par=Par.of(stored.par, stored.is_par),
            board=board,
            turns=tuple([await _reclaimed(context, stored.id, turn) for turn in turns]),
            names=await together.names(db, stored.id, board.server_id, player.id),
            player_id=player.id,
            is_at_the_table=context.seat is not None,
            may_end=player.is_admin or player.id == board.started_by,
        )

    async def enter(self, context: Context, game: GroupGame) -> GroupGame:
        """Count the player as a member, who has had help with this deal by seeing it played."""
        player, board = context.player, game.state.board
        if player == THE_BOT or (board.has_seen_deal and board.has_left is False):
            return game
        async with context.change_unless_deleted(await context.enter()) as change:
            await change.publish(HelpTaken(player.id, game.variant, game.deal))
            await store.join_server(change, context)
            if player.name:  # the door would note it only after the board that names them is drawn
                await members.rename(
                    change.db, player.server_id, player.id, player.name, player.nickname, player.username
                )
        return game.with_state(names=await together.names(context.db, game.id, board.server_id, player.id))

    async def about(self, context: Context, game: GroupGame) -> AboutTogether:
        wins = 0
        if game.ending:
            with suppress(StorageError):
                wins = await together.wins(context.db, game.state.board.server_id)
        return describe(game, wins)

    async def refuse_stranger(self, context: Context, stored: StoredGame) -> Refusal:
        return Refusal(TogetherRefusal.NOT_A_MEMBER)

    def allows(self, game: GroupGame) -> set[Action]:
        return set() if game.ending else {Action.MOVE, Action.HINT, Action.STOP}

    def stands_as_at(self, game: GroupGame, revision: int) -> bool:
        """Accept any board since the last try, so that asking for a hint spoils nobody's tap."""
        last = game.state.last_try
        return (last.revision if last else 0) <= revision <= game.revision

    def tap(self, game: GroupGame, card: Card) -> Outcome:
        """Play a card that has only one place to go. Any other is picked up, as a guess could cost a life."""
        _check_may_move(game)
        move = tap(game.position, card)
        if len(distinct_moves(game.position, card)) > 1:
            return Outcome(game, held=card)
        return Outcome(replace(game, history=game.history.play([move], game.aids)))

    def make_moves(self, game: GroupGame, text: str, vocabulary: Vocabulary) -> Outcome:
        _check_may_move(game)
        if card := first_without_place(game.history, text, game.aids, vocabulary):
            return self.tap(game, card)
        outcome = super().make_moves(game, text, vocabulary)
        before, after = game.history, outcome.game.history
        if (after.turns, after.moves) != (before.turns + 1, before.moves + 1):
            raise Refusal(TogetherRefusal.ONE_CARD)
        return outcome

    async def before_saving(self, context: Context, before: GroupGame, outcome: Outcome) -> Outcome:
        move, workers = outcome.game.history.played[-1].moves[0], services(context).workers
        if _has_cost_a_life(before, move):
            raise Refusal(TogetherRefusal.TRIED_ALREADY)
        ruling, was_winnable = None, not before.state.unproven_moves
        with suppress(Busy, TimeoutError):
            async with timeout(_SECONDS_TO_JUDGE):
                ruling = await workers.run((KIND, before.id), referee.judge, before.position, move)
                if ruling.verdict is Verdict.IMPOSSIBLE and not was_winnable:
                    verdict = await workers.run((KIND, before.id), searches.verdict_of, before.position)
                    was_winnable = verdict is Verdict.WINNABLE
        verdict, choices, traps = ruling or referee.at_a_glance(before.position, move)
        if verdict is not Verdict.IMPOSSIBLE:
            turn = _turn(before, TurnKind.MOVE, move)
            turn = turn._replace(is_proven=verdict is Verdict.WINNABLE, choices=choices, traps=traps)
            played = _with(outcome.game, turn)
            is_full = played.game.history.turns >= TURNS_A_GAME and not played.game.position.is_won
            return _ended(played, Result.FULL) if is_full else played
        if not was_winnable:
            return _back_to_winnable(before)
        charged = _with(before, _turn(before, TurnKind.LIFE, move))
        return charged if charged.game.state.lives else _ended(charged, Result.LOST)

    async def advise(self, context: Context, game: GroupGame, *, rewind: bool) -> Outcome:
        state = game.state
        check_may_take_part(state.board.is_off, state.board.is_hidden)
        if state.in_this_position(TurnKind.HINT):
            return Outcome(game)
        askers = {turn.player_id for turn in state.in_this_position(TurnKind.ASK)} - {None}
        if not askers - {state.player_id} and game.now - state.board.active_at < QUIET_SECONDS_FOR_A_HINT:
            if askers:
                raise Refusal(TogetherRefusal.ASKED_ALREADY)
            return _with(game, _turn(game, TurnKind.ASK))
        found = await services(context).adviser.advise(context, game, game.deal, rewind=False)
        if found.advice and found.advice.move:
            return _with(game, _turn(game, TurnKind.HINT, found.advice.move))._replace(advice=found.advice)
        return _back_to_winnable(game) if found.advice and found.advice.blunder else found

    def finish(self, game: GroupGame, win: Score) -> list[Event]:
        return [GroupGameEnded(game.state.board.server_id, game.id, Result.WON)]


def check_may_take_part(is_off: bool, is_hidden: bool) -> None:
    if is_off or is_hidden:
        raise Refusal(TogetherRefusal.TURNED_OFF if is_off else TogetherRefusal.HIDDEN)


def _check_may_move(game: GroupGame) -> None:
    check_may_take_part(game.state.board.is_off, game.state.board.is_hidden)
    if wait := game.state.wait(game.now):
        code = TogetherRefusal.SITTING_OUT if wait.is_sitting_out else TogetherRefusal.JUST_MOVED
        raise Refusal(code, seconds=wait.seconds, moves=wait.moves)


def _has_cost_a_life(game: GroupGame, move: Move) -> bool:
    """Tell whether a move leads to a position that the group has paid for already."""
    moves_before, paid_for = 0, []
    for turn in game.state.standing_tries:
        if turn.kind == TurnKind.MOVE:
            moves_before += 1
        elif (tried := Move.parse(turn.move)).card == move.card:
            paid_for.append(_layout(game.history.steps()[moves_before].position.play(tried)))
    return _layout(game.position.play(move)) in paid_for


def _layout(position: Position) -> tuple[set[tuple[Card, ...]], set[Card | None]]:
    """Return what a position holds, whichever column or cell holds it."""
    return set(position.columns), set(position.cells)


async def _reclaimed(context: Context, game_id: int, turn: StoredTurn) -> StoredTurn:
    """Credit a recent turn to the player if it was theirs before a deletion, so that they still wait."""
    if turn.player_id is None and context.now - turn.taken_at < SECONDS_SAT_OUT:
        mark = mark_of(game_id, turn.revision, turn.taken_at)
        if await marks.is_marked(context.db, context.player.id, *mark):
            return turn._replace(player_id=context.player.id)
    return turn


def _turn(game: GroupGame, kind: TurnKind, move: Move | None = None) -> StoredTurn:
    return StoredTurn(game.revision + 1, game.state.player_id, kind, game.now, str(move or ""))


def _with(game: GroupGame, turn: StoredTurn) -> Outcome:
    board = game.state.board._replace(active_at=game.now) if turn.kind in TRIES else game.state.board
    game = game.with_state(turns=(*game.state.turns, turn), board=board)
    return Outcome(game, [GroupTurnTaken(board.server_id, game.id, turn, game.state.is_at_the_table)])


def _ended(outcome: Outcome, result: Result) -> Outcome:
    board = outcome.game.state.board._replace(result=result)
    game = replace(outcome.game.with_state(board=board), status=status_for(result))
    return Outcome(game, [*outcome.events, GroupGameEnded(board.server_id, game.id, result)])


def _back_to_winnable(game: GroupGame) -> Outcome:
    """Take back, at no cost, the moves that the referee could not judge, since one of them lost the game."""
    history = game.history
    for _ in range(game.state.unproven_moves):
        history = history.undo()
    return _with(replace(game, history=replace(history, undone=())), _turn(game, TurnKind.BACK))


TOGETHER_MODE = TogetherMode()
