"""Finding a finished game's slips, once."""

import json

from bastion.engine.moves import write_line
from bastion.play.games.game import Game
from bastion.play.solving import reviewing
from bastion.play.solving.deal_book import DealFacts
from bastion.play.solving.reviewing import Findings
from bastion.play.visit import Visit
from data import advice

_SECONDS_A_TURN = 0.5  # a guess, which lets a short game's review go before a long one's


async def look_back(visit: Visit, game: Game) -> tuple[DealFacts, Findings]:
    attempt = game.history.last_attempt()
    line = write_line(attempt.line)
    book = visit.house.book
    if notes := await advice.review(visit.db, game.id, line):
        return await book.with_line(game.player_id, game.variant, game.deal), Findings(*json.loads(notes))
    await visit.warn_of_wait()
    with visit.house.workers.in_slices(game.player_id, _SECONDS_A_TURN * len(attempt.attempt)) as run:
        facts = await book.with_line_by(run, game.variant, game.deal)
        progress = await run(reviewing.begin, attempt, facts.line)
        while progress.unsearched:
            progress = await run(reviewing.go_on, progress)
    findings = reviewing.findings(progress)
    await advice.save_review(visit.db, game.id, line, json.dumps(findings))
    return facts, findings
