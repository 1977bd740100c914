"""Finding a finished game's slips, once."""

import json

from bastion.core.context import Context
from bastion.core.game import Game
from bastion.engine.moves import write_line
from bastion.features.practice.deal_mode import DealState
from bastion.features.reviews import searches
from bastion.features.reviews.env import ReviewsEnv
from bastion.features.reviews.searches import Findings
from bastion.services.solver.deal_book import DealFacts
from data import reviews

_SECONDS_A_TURN = 0.5  # a guess, which lets a short game's review go before a long one's


async def findings_for(context: Context, game: Game[DealState]) -> tuple[DealFacts, Findings]:
    attempt = game.history.last_attempt()
    line = write_line(attempt.line)
    book = context.env(ReviewsEnv).book
    if notes := await reviews.review(context.db, game.id, line):
        return await book.with_line(game.owner.id, game.variant, game.state.deal), Findings(
            *json.loads(notes)
        )
    await context.announce_wait()
    with context.env(ReviewsEnv).workers.in_slices(
        game.owner.id, _SECONDS_A_TURN * len(attempt.attempt)
    ) as run:
        facts = await book.with_line_by(run, game.variant, game.state.deal)
        progress = await run(searches.begin, attempt, facts.line)
        while progress.unsearched:
            progress = await run(searches.go_on, progress)
    findings = searches.findings(progress)
    await reviews.save_review(context.db, game.id, line, json.dumps(findings))
    return facts, findings
