"""Help from the solver during a game: hints, rewinds, the coach's verdict and par at the win."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.history import steps_of_line
from bastion.engine.moves import Move, read_line, write_line
from bastion.engine.position import Position
from bastion.engine.solver import Verdict
from bastion.play.deal_book import DealBook
from bastion.play.errors import Busy
from bastion.play.game import Game, Kind, Player
from bastion.play.games import Games
from bastion.play.limits import HINTS_A_MINUTE, SPARE_SECONDS, Clock, MinuteLimit
from bastion.play.solving import searches
from bastion.play.solving.searches import Blunder
from bastion.play.solving.workers import Workers
from data import games
from data.database import Database


class Advice(NamedTuple):
    """With neither a move nor a blunder, the search could not tell."""

    game: Game
    move: Move | None = None
    blunder: Blunder | None = None


class Coach:
    def __init__(self, db: Database, games: Games, book: DealBook, workers: Workers, clock: Clock) -> None:
        self._db, self._games, self._book, self._workers = db, games, book, workers
        self._hints = MinuteLimit(HINTS_A_MINUTE, "hints", clock)

    def allow_help(self, game: Game, *, agreed: bool) -> None:
        game.check_in_play()
        game.check_consent(agreed)
        self._hints.spend(game.player_id)

    async def hint(self, player: Player, game: Game) -> Advice:
        """Raises StaleBoard, and counts for nothing, if the player moves during the search."""
        return await self._give(player, await self._advise(game))

    async def rewind(self, player: Player, game: Game) -> Advice:
        """Go back to just before the move that lost the game. Redo can still bring it all back."""
        advice = await self._advise(game)
        if advice.blunder and advice.blunder.turn:
            history = await self._workers.run(player.id, searches.rewound, game.history, advice.blunder)
            advice = advice._replace(game=replace(game, history=history))
        return await self._give(player, advice)

    async def verdict(self, game: Game) -> Verdict:
        """For the Coach setting. A tap cannot wait long, so a busy pool means "unknown"."""
        with suppress(Busy, TimeoutError):
            async with asyncio.timeout(SPARE_SECONDS):
                return await self._workers.run(game.player_id, searches.verdict_of, game.position)
        return Verdict.UNKNOWN

    async def with_par(self, won: Game) -> Game:
        """A won game with a line to measure it against, if one can be had in time."""
        if won.par is None and won.kind is Kind.PRACTICE:
            with suppress(Busy, TimeoutError):
                async with asyncio.timeout(SPARE_SECONDS):
                    won = replace(
                        won, par=(await self._book.with_line(won.player_id, won.variant, won.deal)).par
                    )
            await self._games.offer_line(self._db, won)
            self._book.prove_par_later(won.variant, won.deal)
        return won

    async def _give(self, player: Player, advice: Advice) -> Advice:
        if advice.move is None and advice.blunder is None:
            return advice
        helped = replace(advice.game, aided=True, hints=advice.game.hints + 1)
        return advice._replace(game=await self._games.save(player, helped))

    async def _advise(self, game: Game) -> Advice:
        position, home_first = collect(game.position)
        plan = await games.plan(self._db, game.id)
        # Keeping to one line for as long as the player does is what stops hints going in circles.
        rest = _rest_of(Position.parse(plan["position"]), read_line(plan["line"]), position) if plan else None
        if rest is None and not position.is_won:
            found = await self._search(game, position)
            if found is None or isinstance(found, Blunder):
                return Advice(game, blunder=found)
            rest = found
            await games.save_plan(self._db, game.id, str(position), write_line(rest))
        return Advice(game, move=[*home_first, *(rest or ())][0])

    async def _search(self, game: Game, position: Position) -> tuple[Move, ...] | Blunder | None:
        facts = None if game.kind is Kind.LESSON else await self._book.stored(game.variant, game.deal)
        if facts and facts.line and (rest := _rest_of(game.history.dealt, facts.line, position)):
            return rest
        return await self._workers.run(game.player_id, searches.way_on, game.history)


def purpose(position: Position, move: Move) -> str | None:
    """What a move is for, where that is simple to say."""
    if move.goes_home:
        return None
    origin, after = position.place_of(move.card), position.play(move)
    if freed := collect(after)[1]:
        return f"frees {freed[0].card.label}"
    if after.top(origin) is None:
        return f"empties {origin.label}"
    wanted = [card for card in after.columns[origin] if after.fits_home(card)]
    return f"digs toward {wanted[-1].label}" if wanted else None


def _rest_of(start: Position, line: tuple[Move, ...], position: Position) -> tuple[Move, ...] | None:
    """What is left of a line once it has reached a position, or None if it never does."""
    rest: tuple[Move, ...] = ()
    for step in reversed(steps_of_line(start, line)):
        if step.position == position:
            return rest
        rest = step.moves + rest
    return None
