"""Starting games: practice, the daily and lessons."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from bastion.engine.deals import LAST_DEAL, deal
from bastion.engine.difficulty import Difficulty
from bastion.engine.history import History
from bastion.engine.position import Position, Variant
from bastion.play.calendar import Calendar
from bastion.play.deal_book import DealBook
from bastion.play.errors import Busy, DamagedGame, IsTodaysDaily, NoGame, Refused
from bastion.play.game import Game, Kind, Player, State, WouldReplace, aids_for, cards_of
from bastion.play.games import Games
from bastion.play.lessons import LESSONS
from bastion.play.limits import NEW_GAMES_A_MINUTE, Clock, MinuteLimit
from bastion.play.preferences import preferences_of
from bastion.play.schedule import Schedule
from bastion.play.solving import searches
from bastion.play.solving.workers import Workers
from data import games, players
from data.database import Database, Row, Session

# A deal asked for by number is dealt without its difficulty rather than wait behind others' hints.
_SURVEY_SECONDS = 2.0


class Wanted(NamedTuple):
    variant: Variant = Variant.BASTION
    deal: int | None = None
    difficulty: Difficulty | None = None
    take_back: bool = False
    challenge_id: int | None = None


class Dealer:
    def __init__(
        self,
        db: Database,
        games: Games,
        book: DealBook,
        calendar: Calendar,
        schedule: Schedule,
        workers: Workers,
        clock: Clock,
    ) -> None:
        self._db, self._games, self._book, self._calendar = db, games, book, calendar
        self._schedule, self._workers, self._clock = schedule, workers, clock
        self._new_games = MinuteLimit(NEW_GAMES_A_MINUTE, "new games", clock)

    async def resume(self, player: Player) -> Game | None:
        """The player's unfinished practice game."""
        return await self._at_hand(player, await games.open_practice(self._db, player.id))

    async def resume_after_lessons(self, player: Player) -> Game | None:
        return await self._at_hand(player, await games.latest_outside_lessons(self._db, player.id))

    async def practice(
        self,
        player: Player,
        wanted: Wanted,
        *,
        after: int | None = None,
        may_replace: bool = False,
        before_searching: Callable[[], Awaitable[None]] | None = None,
    ) -> Game:
        """Start a practice game. `after` is the game whose button asked, or that may be replaced."""
        await self._check(wanted)
        seen = await games.open_practice(self._db, player.id)
        current = await self._readable(seen)
        if current and _serves(current, wanted, after):
            return await self._games.touch(player, current)
        if current and current.has_moved and not (may_replace and current.id == after):
            raise WouldReplace(current)
        self._new_games.spend(player.id)
        if before_searching and not (wanted.deal and await self._book.stored(wanted.variant, wanted.deal)):
            await before_searching()
        number = await self._choose(player, wanted)
        async with self._db.transaction() as db:
            if row := await games.open_practice(db, player.id):
                # The player may have moved on another device while the deal was being chosen.
                if row["has_moved"] and _version(row) != _version(seen):
                    raise WouldReplace(Game.of(row, self._calendar.today))
                await games.close(db, row["id"], State.REPLACED)
            game_id = await self._add(
                db, player, Kind.PRACTICE, number, deal(number, wanted.variant),
                take_back=wanted.take_back, challenge_id=wanted.challenge_id,
                aided=bool(wanted.challenge_id) and await games.has_had_help(db, player.id, number),
            )  # fmt: skip
        return await self._games.load(player, game_id)

    async def daily(self, player: Player, day: date) -> Game:
        """The player's one game of that day."""
        if game := await self._at_hand(player, await games.of_day(self._db, player.id, day.isoformat())):
            return game
        self._new_games.spend(player.id)
        number = (await self._calendar.daily(day)).deal
        if day != self._calendar.today:  # a day that the bot slept through has no par yet
            self._book.prove_par_later(Variant.BASTION, number)
        async with self._db.transaction() as db:
            if row := await games.of_day(db, player.id, day.isoformat()):  # a doubled click
                game_id = row["id"]
            else:
                kind = Kind.DAILY if day == self._calendar.today else Kind.PAST_DAILY
                aided = await games.has_rehearsed(db, player.id, number)
                game_id = await self._add(
                    db, player, kind, number, deal(number), day=day.isoformat(), aided=aided
                )
                await self._schedule.note_player_news(db, player.id, days_back=0)
        return await self._games.load(player, game_id)

    async def lesson(self, player: Player, number: int) -> Game:
        self._new_games.spend(player.id)
        async with self._db.transaction() as db:
            game_id = await self._add(db, player, Kind.LESSON, number, LESSONS[number - 1].position)
        return await self._games.load(player, game_id)

    async def _check(self, wanted: Wanted) -> None:
        if wanted.deal is None:
            return
        if not 1 <= wanted.deal <= LAST_DEAL:
            raise Refused(f"A deal is a number from 1 to {LAST_DEAL:,}.")
        if wanted.difficulty:
            raise Refused("A numbered deal has its own difficulty. Ask for a deal or a difficulty, not both.")
        if await self._calendar.is_todays(wanted.deal):
            raise IsTodaysDaily

    async def _choose(self, player: Player, wanted: Wanted) -> int:
        if wanted.deal:
            with suppress(Busy, TimeoutError):
                async with asyncio.timeout(_SURVEY_SECONDS):
                    await self._book.surveyed(player.id, wanted.variant, wanted.deal)
            return wanted.deal
        winnable = (await preferences_of(self._db, player.id)).winnable
        is_newcomer = not await games.has_any(self._db, player.id)
        difficulty = wanted.difficulty or (Difficulty.EASY if is_newcomer else None)
        survey = await self._workers.run(
            player.id, searches.random_deal, wanted.variant, difficulty, winnable
        )
        await self._book.add(self._db, wanted.variant, survey)
        return survey.deal

    async def _add(
        self,
        db: Session,
        player: Player,
        kind: Kind,
        number: int,
        dealt: Position,
        *,
        take_back: bool = False,
        **columns: Any,
    ) -> int:
        await players.add(db, player.id)
        aids = aids_for(kind, await preferences_of(db, player.id), take_back)
        game_id = await games.add(
            db,
            cards_of(History.begin(dealt, aids)),
            player_id=player.id,
            kind=kind,
            variant=dealt.variant,
            deal=number,
            take_back=take_back,
            is_first=kind is not Kind.LESSON and not await games.has_any(db, player.id),
            started_at=int(self._clock().timestamp()),
            **columns,
        )
        await self._games.bring_to_hand(db, player, game_id)
        return game_id

    async def _readable(self, row: Row | None) -> Game | None:
        try:
            return await self._games.read(row)
        except (NoGame, DamagedGame, IsTodaysDaily):
            return None

    async def _at_hand(self, player: Player, row: Row | None) -> Game | None:
        game = await self._readable(row)
        return await self._games.touch(player, game) if game else None


def _version(row: Row | None) -> tuple[int, int] | None:
    return (row["id"], row["revision"]) if row else None


def _serves(current: Game, wanted: Wanted, after: int | None) -> bool:
    """Whether the open game is already what was asked for, as it is after a doubled click."""
    if (current.variant, current.take_back, current.challenge_id) != (
        wanted.variant, wanted.take_back, wanted.challenge_id,
    ):  # fmt: skip
        return False
    if wanted.deal:
        return current.deal == wanted.deal and (bool(wanted.challenge_id) or not current.has_moved)
    return after is not None and current.id > after and not current.has_moved
