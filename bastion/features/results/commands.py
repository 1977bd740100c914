"""Seeing a server's results."""

from dataclasses import dataclass
from datetime import date

from bastion.core import store
from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.game import AnyGame
from bastion.core.preferences import preferences_of
from bastion.core.refusals import Refusal
from bastion.features.puzzles.judging import steps_of
from bastion.features.rankings.commands.leaderboards import SeeLeaderboard
from bastion.features.rankings.refusals import RankingRefusal
from bastion.features.rankings.slots import mini_slot
from bastion.features.rankings.views import Absence, Contest, Leaderboard, Period
from bastion.features.results import finishers
from bastion.features.results.views import Comparison, Results
from data import expiry, games

_IN_A_PICTURE, _IN_TEXT = 12, 7  # rows that fit a phone


@dataclass(frozen=True)
class SeeResults(Command[Results]):
    period: Period = Period.TODAY
    contest: Contest | None = None  # None is the one that the player, or else the server, has played
    day: date | None = None  # to stand for today
    page: int = 0
    as_text: bool | None = None  # None follows the player's setting for boards

    async def run(self, context: Context) -> Results:
        db, player_id, as_text = context.db, context.player.id, self.as_text
        if as_text is None:
            as_text = (await preferences_of(db, player_id)).text_board
        size, boards = _IN_TEXT if as_text else _IN_A_PICTURE, []
        for contest in [self.contest] if self.contest else [Contest.MINI, Contest.DEAL]:
            boards.append(await SeeLeaderboard(self.period, self.page, contest, self.day, size).run(context))
            if _has_played(boards[-1]):
                break
        board = max(boards, key=lambda each: (_has_played(each), bool(each.ranking.total)))
        if board.contest is Contest.DEAL or not board.period.is_one_day:
            return Results(board, {}, False, as_text)
        steps = await finishers.steps_of(db, board.day, [each.player_id for each in board.ranking.with_own])
        return Results(board, steps, await _solved_mini(context, board.day) is not None, as_text)


@dataclass(frozen=True)
class Compare(Command[Comparison]):
    """Show how this server did at each step of a Mini. It gives answers away, so only to a finisher."""

    day: date

    async def run(self, context: Context) -> Comparison:
        db, server_id = context.db, context.player.server_id
        if (game := await _solved_mini(context, self.day)) is None:
            raise Refusal(RankingRefusal.COMPARE_LATER)
        if server_id is None:
            raise Refusal(RankingRefusal.COMPARE_IN_A_SERVER)
        if await expiry.is_dormant(db, server_id):
            raise Refusal(RankingRefusal.SERVER_DORMANT)
        await context.announce_wait()
        players, steps = await finishers.step_figures(db.reports, server_id, self.day, game.state.puzzle)
        return Comparison(
            self.day, self.day < context.today, steps_of(game), players, steps, game.preferences
        )


def _has_played(board: Leaderboard) -> bool:
    return board.absence in (None, Absence.STRUCK)


async def _solved_mini(context: Context, day: date) -> AnyGame | None:
    game = await store.find(context, games.in_slot(context.db, context.player.id, mini_slot(day)))
    return game if game and game.position.is_won else None
