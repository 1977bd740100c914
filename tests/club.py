"""The real door on a real database, and players who have nothing but commands and views."""

from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import count

import pytest

import bastion
from bastion import Variant
from bastion.core.command import Question
from bastion.core.commands.moves import MakeMoves, Restart
from bastion.core.player import THE_BOT, Player
from bastion.core.refusals import Refusal
from bastion.core.views import Action, BoardId
from bastion.features.accounts.commands.account import ChangeSetting
from bastion.features.challenges.commands import SeeChallenge
from bastion.features.challenges.mode import ChallengeRequest
from bastion.features.daily.commands import OpenDaily
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.mode import DealRequest
from bastion.features.rankings.commands.leaderboards import SeeLeaderboard
from bastion.features.rankings.views import Period
from bastion.features.shares.commands import KeepShare, Share, ShareArrived
from bastion.services.messages import note_sent
from tests.workers import open_app
from tests.world import Clock, winning_text, with_detours

SERVER, CHANNEL = 10**17 + 10, 10**17 + 20


def line_of(deal, game="bastion", detours=0):
    return " ".join(with_detours(bastion.deal(deal, game), winning_text(deal, game).split(), detours))


def count_moves_drawn(history, deck):
    """Stands where a front end's painter would, and tells which line it was given."""
    return f"{history.moves} moves".encode()


class Guest:
    def __init__(self, club, player):
        self.club, self.player, self.id = club, player, player.id

    async def __call__(self, command, before_waiting=None):
        return await self.club.door.do(self.player, command, before_waiting)

    def at(self, server_id):
        return Guest(self.club, self.player._replace(server_id=server_id))

    async def refused(self, command, why=None, before_waiting=None):
        with pytest.raises(Refusal) as raised:
            await self(command, before_waiting)
        assert why in (None, raised.value.code)
        return raised.value

    async def insist(self, command):
        """Answers yes to any question."""
        try:
            return await self(command)
        except Question as question:
            return await self(question.go_ahead)

    async def set(self, **settings):
        for name, value in settings.items():
            await self(ChangeSetting(name, value))

    async def deal(self, number=None, game="bastion", **wishes):
        return await self.insist(Deal(DealRequest(Variant(game), number, **wishes)))

    async def move(self, text):
        return await self(MakeMoves(None, text))

    async def win(self, deal, game="bastion", detours=0):
        await self.deal(deal, game)
        return await self.move(line_of(deal, game, detours))

    async def win_daily(self, day=None, detours=0):
        board = await self(OpenDaily(day))
        if Action.RESTART in board.actions:
            await self(Restart(board.id))
        return await self.move(await self.club.daily_line(day, detours))

    async def share(self, board, channel=CHANNEL):
        game_id = board.id.game_id
        shared = await self(Share(BoardId(game_id), channel, "en", count_moves_drawn))
        message_id = next(self.club.ids)
        key = shared.replay.challenge.key if shared.replay else await self(KeepShare(message_id, "a result"))
        await self.club.bot(note_sent(key, channel, message_id))
        await self(ShareArrived(game_id, channel))
        return shared

    async def accept(self, shared):
        return await self.insist(Deal(ChallengeRequest(challenge_id=shared.replay.challenge.id)))

    async def challenge(self, shared):
        return await self(SeeChallenge(shared.replay.challenge.id))

    async def scores_on(self, shared):
        return scores((await self.challenge(shared)).ranking)

    async def leaderboard(self, period=Period.TODAY):
        return (await self(SeeLeaderboard(period))).ranking


def scores(ranking):
    return {each.player_id: (each.score, each.aided) for each in ranking.standings}


class Club:
    def __init__(self, database, clock):
        self.database, self.clock, self.ids, self.events = database, clock, count(10**17 + 1000), []
        self.alice, self.bob, self.admin = self.guest(), self.guest(), self.guest(is_admin=True)
        self.bot = Guest(self, THE_BOT)

    def guest(self, server_id=SERVER, is_admin=False):
        return Guest(self, Player(next(self.ids), server_id, is_admin))

    async def open(self):
        self.app = await open_app(self.database, self.clock)
        self.door = self.app.door
        self.door.watch(self.events.append)

    async def restart(self):
        await self.app.close()
        await self.open()

    def skip(self, **duration):
        self.clock.now += timedelta(**duration)

    @property
    def today(self):
        return self.clock().date()

    async def daily(self, day=None):
        return await self.app.calendar.deal_of(day or self.today)

    async def daily_line(self, day=None, detours=0):
        return line_of((await self.daily(day)).deal, detours=detours)

    async def sql(self, query, *values):
        return [tuple(row) for row in await self.app.db.write(query, values)]


@asynccontextmanager
async def open_club(database, clock=None):
    club = Club(database, clock or Clock())
    await club.open()
    try:
        yield club
    finally:
        await club.app.close()
