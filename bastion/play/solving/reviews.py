"""Finding a finished game's slips, once."""

import json

from bastion.engine.moves import write_line
from bastion.play.games.game import Game
from bastion.play.solving import searches
from bastion.play.solving.deal_book import DealFacts
from bastion.play.solving.searches import Findings
from bastion.play.visit import Visit
from data import advice


async def look_back(visit: Visit, game: Game) -> tuple[DealFacts, Findings]:
    attempt = game.history.last_attempt()
    line = write_line(attempt.line)
    if (notes := await advice.review(visit.db, game.id, line)) is None:
        await visit.warn_of_wait()
    facts = await visit.house.book.with_line(game.player_id, game.variant, game.deal)
    if notes:
        return facts, Findings(*json.loads(notes))
    findings = await visit.search(searches.review, attempt, facts.line)
    await advice.save_review(visit.db, game.id, line, json.dumps(findings))
    return facts, findings
