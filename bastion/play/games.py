"""Loading a game, taking a turn in it, and saving it before anyone sees the result."""

import logging
from dataclasses import replace

from bastion.engine.aids import tap, with_collecting
from bastion.engine.cards import Card
from bastion.engine.history import History
from bastion.engine.moves import write_line
from bastion.engine.notation.playing import play_text
from bastion.engine.position import Variant
from bastion.engine.solver import Solution, Verdict
from bastion.play.calendar import Calendar
from bastion.play.deal_book import DealBook
from bastion.play.errors import DamagedGame, IsTodaysDaily, NoGame, Refused
from bastion.play.game import Game, Kind, NotYourGame, Player, StaleBoard, State, cards_of
from bastion.play.limits import TURNS_A_GAME
from bastion.play.schedule import Schedule
from data import challenges, games, rankings
from data.database import Database, Row, Session

log = logging.getLogger(__name__)

# Proving par can cost far more than a whole game's taps, so it waits until a win looks likely.
_CARDS_HOME_BEFORE_PAR = 10


class Games:
    def __init__(self, db: Database, book: DealBook, calendar: Calendar, schedule: Schedule) -> None:
        self._db, self._book, self._calendar, self._schedule = db, book, calendar, schedule

    async def load(self, player: Player, game_id: int, revision: int | None = None) -> Game:
        """The player's own game. Given a revision, only if the game still stands at it."""
        row = await games.by_id(self._db, game_id)
        if row and row["player_id"] != player.id:
            on_show = row["is_public"] and not await self._calendar.is_todays(row["deal"])
            raise NotYourGame((Variant(row["variant"]), row["deal"]) if on_show else None)
        game = await self.read(row)
        if revision not in (None, game.revision):
            raise StaleBoard(game)
        return game

    async def last_touched(self, player: Player) -> Game:
        return await self.read(await games.last_touched(self._db, player.id))

    async def read(self, row: Row | None) -> Game:
        if row is None:
            raise NoGame
        if row["state"] == State.DAMAGED:
            raise DamagedGame
        try:
            game = Game.of(row, self._calendar.today)
        except (TypeError, ValueError) as error:
            log.warning("Game %s is damaged and has been set aside: %s", row["id"], error)
            await games.close(self._db, row["id"], State.DAMAGED)
            raise DamagedGame from error
        if game.kind is Kind.PRACTICE and await self._calendar.is_todays(game.deal):
            raise IsTodaysDaily
        return game

    async def touch(self, player: Player, game: Game) -> Game:
        """Make this the game that commands act on."""
        if not _is_at_hand(player, game):
            async with self._db.transaction() as db:
                await self.bring_to_hand(db, player, game.id)
        return replace(game, is_last_touched=True, server_id=player.server_id)

    async def bring_to_hand(self, db: Session, player: Player, game_id: int) -> None:
        await games.touch(db, player.id, game_id, player.server_id)
        if player.server_id and await rankings.join(db, player.server_id, player.id):
            await self._schedule.note_player_news(db, player.id, days_back=0)

    async def mark_public(self, game: Game) -> None:
        if not game.is_public:
            await games.mark_public(self._db, game.id)

    async def tap(self, player: Player, game: Game, card: Card) -> Game:
        game.check_in_play()
        return await self._take_turn(player, game, game.history.play([tap(game.position, card)], game.aids))

    async def play(self, player: Player, game: Game, text: str) -> Game:
        game.check_in_play()
        return await self._take_turn(player, game, play_text(game.history, text, game.aids))

    async def undo(self, player: Player, game: Game) -> Game:
        game.check_open()
        if not game.history.turns:
            raise Refused("There is nothing to undo. Tap a card to make a move.")
        return await self._take_turn(player, replace(game, undos=game.undos + 1), game.history.undo())

    async def redo(self, player: Player, game: Game) -> Game:
        game.check_open()
        return await self._take_turn(player, game, game.history.redo())

    async def restart(self, player: Player, game: Game) -> Game:
        game.check_open()
        if game.history.turns >= TURNS_A_GAME:
            return await self._take_turn(player, game, History.begin(game.history.dealt, game.aids))
        return await self._take_turn(player, game, game.history.restart(game.aids))

    async def save(self, player: Player, game: Game) -> Game:
        """Store a game that was changed from its `revision`, unless something else changed it first."""
        if _is_at_hand(player, game):
            saved = await _write(self._db, game)
        else:
            async with self._db.transaction() as db:
                if saved := await _write(db, game):
                    await self.bring_to_hand(db, player, game.id)
        if not saved:
            raise StaleBoard(await self.load(player, game.id))
        return replace(game, revision=game.revision + 1, is_last_touched=True, server_id=player.server_id)

    async def _take_turn(self, player: Player, game: Game, history: History) -> Game:
        if history is game.history:
            return game
        if history.turns > TURNS_A_GAME:
            raise Refused(f"A game can hold {TURNS_A_GAME:,} moves. Undo some, or restart.")
        looks_good = game.position.cards_home < _CARDS_HOME_BEFORE_PAR <= history.position.cards_home
        if looks_good and game.kind is Kind.PRACTICE:
            self._book.prove_par_later(game.variant, game.deal)
        game = replace(game, history=history, aided=game.aided or game.is_coached)
        if not history.position.is_won:
            return await self.save(player, game)
        async with self._db.transaction() as db:
            if saved := await _write(db, game):
                await self.bring_to_hand(db, player, game.id)
                await self._record_win(db, game)
        game = await self.load(player, game.id)
        if not saved:
            raise StaleBoard(game)
        return game

    async def _record_win(self, db: Session, game: Game) -> None:
        moves = game.history.moves
        await games.keep_best_win(db, game.id, moves, game.aided, write_line(game.history.line))
        if game.day is None:
            await games.close(db, game.id, State.WON)
        elif game.kind is Kind.DAILY:
            in_time = game.day == self._calendar.today
            await rankings.keep_best_win(db, game.player_id, game.day.isoformat(), moves, game.aided, in_time)
            await self._schedule.note_player_news(db, game.player_id, days_back=0)
        if game.challenge_id:
            await challenges.keep_best_win(db, game.challenge_id, game.player_id, moves, game.aided)
        await self.offer_line(db, game)

    async def offer_line(self, db: Session, won: Game) -> None:
        """A player can beat the best known line, and then theirs is the one to beat."""
        if won.par and won.history.moves < won.par.moves and not won.take_back:
            line = tuple(with_collecting(won.history.dealt, won.history.line))
            await self._book.offer(db, won.variant, won.deal, Solution(Verdict.WINNABLE, line, False, 0))


def _is_at_hand(player: Player, game: Game) -> bool:
    return game.is_last_touched and game.server_id == player.server_id


async def _write(db: Session, game: Game) -> bool:
    return await games.save(
        db, game.id, game.revision, cards_of(game.history),
        has_moved=game.has_moved, aided=game.aided, hints=game.hints, undos=game.undos,
    )  # fmt: skip
