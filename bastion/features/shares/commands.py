"""Sharing a game, and the challenge that it starts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bastion.core.command import Command, GameCommand
from bastion.core.context import Context
from bastion.core.game import Game
from bastion.core.limits import SHARES
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.moves import Move, read_line
from bastion.features.challenges.events import ChallengeChanged
from bastion.features.challenges.refusals import ChallengeRefusal
from bastion.features.challenges.standings import with_ranking
from bastion.features.challenges.views import Challenge
from bastion.features.rankings import rankings, results
from bastion.features.shares.refusals import ShareRefusal
from bastion.features.shares.views import DayResult, Replay, Shared
from data import challenges, games, members
from data.challenges import NewChallenge
from data.database import Session

_SECONDS_TO_SEND = 30  # after which a share that never arrived may be tried again
_SECONDS_BETWEEN_SHARES = 3600  # of one result in one channel
_PARTS = 8


@dataclass(frozen=True)
class Share(GameCommand[Shared]):
    """The game's best win, or how far it got. Follow it with `ShareArrived`."""

    channel_id: int
    language: str
    draw_replay: Callable[[History, str], bytes]  # given the player's deck. It runs in a solver process
    action = Action.SHARE

    async def check(self, context: Context, game: Game) -> None:
        server_id = context.player.server_id
        if server_id and await members.is_hidden(context.db, server_id, game.player_id):
            raise Refusal(RefusalCode.HIDDEN_HERE)
        if game.is_impossible:
            raise Refusal(ShareRefusal.NO_CHALLENGE)
        await self._refuse_a_repeat(context.db, context, game)
        context.spend(SHARES)

    async def apply(self, context: Context, game: Game) -> Shared:
        shown, picture = _best_attempt(game), None
        if game.deal and not game.is_secret:
            await context.announce_wait(in_public=True)
            picture = await context.search_at_length(self.draw_replay, shown, game.preferences.cards)
        async with context.change() as change:
            await self._refuse_a_repeat(change.db, context, game)
            until = context.now + _SECONDS_TO_SEND
            if not await games.mark_shared(change.db, game.player_id, game.id, self.channel_id, until):
                raise Refusal(RefusalCode.DELETED_MEANWHILE)
            replay = Replay(picture, await self._issue(change.db, context, game)) if picture else None
        return Shared(
            player_id=game.player_id,
            about=game.mode.about(game),
            win=game.best,
            moves=shown.moves,
            cards_home=shown.position.cards_home,
            par=game.par,
            take_back=game.take_back,
            day_result=await _day_result(context, game, shown),
            replay=replay,
        )

    async def _refuse_a_repeat(self, db: Session, context: Context, game: Game) -> None:
        if await games.was_just_shared(db, game.id, self.channel_id, context.now):
            raise Refusal(ShareRefusal.JUST_SHARED)

    async def _issue(self, db: Session, context: Context, game: Game) -> Challenge:
        deal = game.variant, game.deal
        new = NewChallenge(*deal, game.player_id, context.player.server_id, self.language)
        challenge_id = await challenges.add(db, new)
        await challenges.enter_senders_best(db, challenge_id)
        return await _challenge(db, challenge_id)


@dataclass(frozen=True)
class ShareArrived(Command[None]):
    game_id: int
    channel_id: int
    message_id: int
    challenge_id: int | None

    async def run(self, context: Context) -> None:
        async with context.change() as change:
            until = context.now + _SECONDS_BETWEEN_SHARES
            await games.mark_shared(change.db, context.player.id, self.game_id, self.channel_id, until)
            if self.challenge_id:
                await challenges.locate(change.db, self.challenge_id, self.channel_id, self.message_id)
                await change.publish(ChallengeChanged())  # perhaps, while it was on its way


async def _challenge(db: Session, challenge_id: int) -> Challenge:
    if (stored := await challenges.get(db, challenge_id)) is None:
        raise Refusal(ChallengeRefusal.CHALLENGE_GONE)
    return await with_ranking(db, stored)


async def _day_result(context: Context, game: Game, shown: History) -> DayResult | None:
    if not (game.day and game.best):
        return None
    streak = (await rankings.streak(context, on=game.day)).current if game.mode.keeps_streak else 0
    is_unranked = await results.is_unranked(context.db, game, game.best, context.player.server_id)
    return DayResult(game.day, _sent_home(shown.line) if game.deal else [], streak, is_unranked)


def _best_attempt(game: Game) -> History:
    if game.best is None:
        return game.history.last_attempt()
    by_hand = Aids(auto_collect=False, auto_complete=False, take_back=True)
    history = History.begin(game.history.dealt, by_hand)
    for move in read_line(game.best_line):
        history = history.play([move], by_hand)
    return history


def _sent_home(line: Sequence[Move]) -> list[int]:
    home_after = [0]
    for move in line:
        if move.goes_home:
            home_after[-1] += 1
        else:
            home_after.append(0)
    parts = min(_PARTS, len(home_after))
    cuts = [len(home_after) * part // parts for part in range(parts + 1)]
    return [sum(home_after[start:end]) for start, end in pairwise(cuts)]
