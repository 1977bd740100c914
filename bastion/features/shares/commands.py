"""Sharing a game."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import cast

from bastion.core.bot_command import bot_command
from bastion.core.command import Command, GameCommand
from bastion.core.context import Context
from bastion.core.game import AnyGame
from bastion.core.limits import Rate
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.moves import Move, read_line
from bastion.features.challenges.standings import issue_challenge
from bastion.features.daily.mode import PastDailyMode
from bastion.features.practice.views import AboutDeal
from bastion.features.puzzles.mini import PastMiniMode
from bastion.features.puzzles.views import AboutMini
from bastion.features.rankings import rankings, streaks
from bastion.features.rankings.views import Contest
from bastion.features.servers import settings
from bastion.features.shares.refusals import ShareRefusal
from bastion.features.shares.views import (
    KIND,
    QUEUED,
    DayResult,
    QueuedResult,
    QueuedShare,
    Replay,
    Shared,
    SharePlace,
    ShownResult,
)
from bastion.services import messages
from bastion.services.messages import MessageKey
from bastion.services.registry import services
from data import expiry, games, members, posts, shares
from data.database import Session
from data.shares import NewQueuedShare

_RATE = Rate(3, ShareRefusal.TOO_MANY_SHARES)
_SECONDS_TO_SEND = 30  # after which a share that never arrived may be tried again
_SECONDS_BETWEEN_SHARES = 3600  # of one result in one channel
_PARTS = 8


@dataclass(frozen=True)
class Share(GameCommand[Shared]):
    """Share the game's best win, or how far it got. Follow it with `ShareArrived`."""

    channel_id: int
    language: str
    draw_replay: Callable[[History, str], bytes]  # given the player's deck. It runs in a solver process
    action = Action.SHARE

    async def check(self, context: Context, game: AnyGame) -> None:
        await _check(context, game)
        await _refuse_a_repeat(context.db, context, game, self.channel_id)
        context.spend(_RATE)

    async def apply(self, context: Context, game: AnyGame) -> Shared:
        shared = await _shared(context, game)
        about, shown, picture, replay = shared.about, _best_attempt(game), None, None
        deal = about.deal if isinstance(about, AboutDeal) else None
        if deal:
            await context.announce_wait(in_public=True)
            picture = await services(context).workers.run_long(
                game.owner.id, self.draw_replay, shown, game.preferences.cards
            )
        async with context.change() as change:
            await _refuse_a_repeat(change.db, context, game, self.channel_id)
            until = context.now + _SECONDS_TO_SEND
            if not await games.mark_shared(change.db, game.owner.id, game.id, self.channel_id, until):
                raise Refusal(RefusalCode.DELETED_MEANWHILE)
            if deal and picture:
                replay = Replay(
                    picture, await issue_challenge(change, context.player, game.variant, deal, self.language)
                )
        return replace(shared, replay=replay)


class PreviewShare(GameCommand[Shared]):
    """Return what a share would say, for the player to copy. Nothing is sent."""

    action = Action.SHARE

    async def apply(self, context: Context, game: AnyGame) -> Shared:
        return await _shared(context, game)


@dataclass(frozen=True)
class SeeSharePlace(Command[SharePlace | None]):
    """Return where the bot would put a share, or None unless the player's server has the daily post."""

    result: DayResult | None = None  # it never goes to the thread of an earlier day

    async def run(self, context: Context) -> SharePlace | None:
        db, server = context.db, await settings.load(context.db, context.player.server_id or 0)
        if server.stopped or server.paused or await expiry.is_dormant(db, server.id):
            return None
        post = await posts.last(db, server.id, context.today) if server.has_threads else None
        is_too_old = post and self.result and post.day < self.result.day
        thread_id = post.message_id if post and post.has_thread and not is_too_old else None
        if thread_id and not await posts.has_refused(db, server.id, thread_id):
            return SharePlace(thread_id, is_thread=True)
        return SharePlace(server.channel_id, is_thread=False)


@dataclass(frozen=True)
class QueueShare(GameCommand[QueuedShare]):
    """Have the bot show the result in the day's thread, or else in the channel of the daily post."""

    language: str  # unless the server has chosen one
    write: Callable[[Shared, str], str]  # given the language
    action = Action.SHARE

    async def apply(self, context: Context, game: AnyGame) -> QueuedShare:
        await _check(context, game)
        shared = await _shared(context, game)
        if (place := await SeeSharePlace(shared.day_result).run(context)) is None:
            raise Refusal(ShareRefusal.NOWHERE_TO_SHARE)
        await _refuse_a_repeat(context.db, context, game, place.channel_id)
        context.spend(_RATE)
        server = await settings.load(context.db, context.player.server_id or 0)
        language, result = server.language or self.language, shared.day_result
        share = NewQueuedShare(
            *(secrets.randbits(62), game.owner.id, server.id, self.write(shared, language), language),
            contest=(Contest.MINI if isinstance(shared.about, AboutMini) else Contest.DEAL)
            if result
            else None,
            day=str(result.day) if result else None,
        )
        async with context.change() as change:
            await _refuse_a_repeat(change.db, context, game, place.channel_id)
            until = context.now + _SECONDS_BETWEEN_SHARES
            if not await games.mark_shared(change.db, game.owner.id, game.id, place.channel_id, until):
                raise Refusal(RefusalCode.DELETED_MEANWHILE)
            await shares.add_queued(change.db, share)
            await messages.send(
                change, MessageKey(QUEUED, server.id, share.id), place.channel_id, [game.owner.id]
            )
        return QueuedShare(shared, place)


@bot_command
async def see_queued_share(context: Context, share_id: int) -> QueuedResult | None:
    """Return a share that the bot sends, or None if it may no longer name its player."""
    if (stored := await shares.queued_if_shown(context.db, share_id)) is None:
        return None
    return QueuedResult(*stored[:4], Contest(stored.contest) if stored.contest else None, stored.day)


@dataclass(frozen=True)
class KeepShare(Command[MessageKey]):
    """Keep the text of a share that is about to be sent as a reply. A challenge has its own."""

    share_id: int  # the interaction's
    text: str

    async def run(self, context: Context) -> MessageKey:
        player_id, server_id = context.player.id, context.player.server_id
        key = MessageKey(KIND, server_id or 0, self.share_id)
        async with context.change() as change:
            await shares.add(change.db, self.share_id, player_id, server_id, self.text)
            await messages.add(change, key, naming=[player_id])
            if not await shares.if_shown(change.db, self.share_id):  # since it was drawn
                await messages.refresh(change, key)
        return key


@dataclass(frozen=True)
class ShareArrived(Command[None]):
    """Note that a share is in its channel, so that the game is not shared there again at once."""

    game_id: int
    channel_id: int

    async def run(self, context: Context) -> None:
        until = context.now + _SECONDS_BETWEEN_SHARES
        await games.mark_shared(context.db, context.player.id, self.game_id, self.channel_id, until)


@bot_command
async def see_share(context: Context, share_id: int) -> ShownResult | None:
    """Return a share that was a reply, or None if it may no longer name its player."""
    stored = await shares.if_shown(context.db, share_id)
    return ShownResult(*stored) if stored else None


async def _check(context: Context, game: AnyGame) -> None:
    server_id = context.player.server_id
    if server_id and await members.is_hidden(context.db, server_id, game.owner.id):
        raise Refusal(RefusalCode.HIDDEN_HERE)
    if game.is_impossible:
        raise Refusal(ShareRefusal.NO_CHALLENGE)


async def _refuse_a_repeat(db: Session, context: Context, game: AnyGame, channel_id: int) -> None:
    if await games.was_just_shared(db, game.id, channel_id, context.now):
        raise Refusal(ShareRefusal.JUST_SHARED)


async def _shared(context: Context, game: AnyGame) -> Shared:
    shown = _best_attempt(game)
    return Shared(
        player_id=game.owner.id,
        about=cast(AboutDeal | AboutMini, await game.mode.about(context, game)),
        moves=shown.moves,
        cards_home=shown.position.cards_home,
        day_result=await _day_result(context, game, shown),
        replay=None,
    )


async def _day_result(context: Context, game: AnyGame, shown: History) -> DayResult | None:
    if not (isinstance(game.mode, PastDailyMode | PastMiniMode) and game.best):
        return None
    contest, day = Contest.DEAL if isinstance(game.mode, PastDailyMode) else Contest.MINI, game.state.day
    streak = (await streaks.of_player(context, on=day)).current if game.mode.is_ranked else 0
    if contest is Contest.DEAL:
        is_unranked = await rankings.is_deal_unranked(context, day, game.best)
    else:
        is_unranked = await rankings.is_mini_unranked(context, day)
    return DayResult(day, _sent_home(shown.line) if contest is Contest.DEAL else [], streak, is_unranked)


def _best_attempt(game: AnyGame) -> History:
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
