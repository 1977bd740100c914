"""Looking back over a finished game, beside the solver's line."""

import json
from dataclasses import dataclass, replace

from bastion.engine.history import Step, steps_of_line
from bastion.engine.moves import write_line
from bastion.play.deal_book import DealBook
from bastion.play.errors import Refused
from bastion.play.game import Game, Player
from bastion.play.games import Games
from bastion.play.solving import searches
from bastion.play.solving.searches import Findings
from bastion.play.solving.workers import Workers
from data import games
from data.database import Database


@dataclass(frozen=True, slots=True)
class Review:
    game: Game
    played: list[Step]
    solved: list[Step]  # empty if the deal cannot be won
    findings: Findings

    @property
    def slips(self) -> list[int]:
        """The turns that wasted moves or lost the game."""
        turns = [turn for turn, wasted in enumerate(self.findings.wasted, start=1) if wasted]
        return [*turns, self.findings.lost_at] if self.findings.lost_at else turns


class Reviews:
    def __init__(self, db: Database, games: Games, book: DealBook, workers: Workers) -> None:
        self._db, self._games, self._book, self._workers = db, games, book, workers

    async def is_ready(self, game: Game) -> bool:
        return await games.review(self._db, game.id, write_line(game.history.line)) is not None

    def check(self, game: Game, *, agreed: bool) -> None:
        if not game.can_be_reviewed:
            raise Refused("A game can be reviewed once it is over. Until then, ask for a hint.")
        game.check_consent(agreed)

    async def of(self, player: Player, game: Game) -> Review:
        facts = await self._book.with_line(player.id, game.variant, game.deal)
        if notes := await games.review(self._db, game.id, write_line(game.history.line)):
            findings = Findings(*json.loads(notes))
        else:
            findings = await self._workers.run(player.id, searches.review, game.history, facts.line)
            await games.save_review(self._db, game.id, write_line(game.history.line), json.dumps(findings))
        if game.is_open and not game.aided:
            game = await self._games.save(player, replace(game, aided=True))
        solved = steps_of_line(game.history.dealt, facts.line) if facts.line else []
        return Review(replace(game, par=facts.par), game.history.steps(), solved, findings)
