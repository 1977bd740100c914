"""A shared game invites others to play its deal, and ranks those who win it."""

from dataclasses import dataclass

from bastion.engine.position import Variant
from bastion.play.dealer import Wanted
from bastion.play.errors import Refused
from bastion.play.game import Game, Player
from bastion.play.limits import SHARES_A_MINUTE, Clock, MinuteLimit
from bastion.play.rankings import PAGE_SIZE, Ranking, Standing
from data import challenges
from data.database import Database


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    variant: Variant
    deal: int
    player_id: int | None  # who shared it, unless they have deleted their data
    server_id: int | None
    channel_id: int | None  # this and the message are learnt from the first click
    message_id: int | None

    @property
    def wanted(self) -> Wanted:
        return Wanted(self.variant, self.deal, challenge_id=self.id)


class Challenges:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self.shares = MinuteLimit(SHARES_A_MINUTE, "shares", clock)

    async def issue(self, player: Player, game: Game) -> Challenge:
        async with self._db.transaction() as db:
            challenge_id = await challenges.add(db, game.variant, game.deal, *player)
            if game.best and not game.take_back:
                aided = game.best.aided or game.line_on_show is not None
                await challenges.keep_best_win(db, challenge_id, player.id, game.best.moves, aided)
        return await self.get(challenge_id)

    async def get(self, challenge_id: int) -> Challenge:
        if (row := await challenges.get(self._db, challenge_id)) is None:
            raise Refused("That challenge is gone. Start a game with /play.")
        return Challenge(row["id"], Variant(row["variant"]), *row[2:])

    async def clicked(self, player: Player, challenge_id: int, channel_id: int, message_id: int) -> Challenge:
        challenge = await self.get(challenge_id)
        if challenge.server_id != player.server_id:
            raise Refused("That challenge belongs to another server. Start a game with /play.")
        if challenge.message_id is None:
            await challenges.locate(self._db, challenge_id, channel_id, message_id)
        return challenge

    async def ranking(self, challenge: Challenge) -> Ranking:
        rows = await challenges.standings(self._db, challenge.id, challenge.server_id, PAGE_SIZE)
        standings = [
            Standing(row["place"], row["player_id"], row["moves"], bool(row["aided"])) for row in rows
        ]
        return Ranking(standings, rows[0]["total"] if rows else 0)
