"""Finding a finished game's mistakes, once."""

import json

from bastion.core.context import Context
from bastion.core.game import Game
from bastion.engine.history import History
from bastion.engine.replay import Replay
from bastion.features.practice.deal_mode import DealState
from bastion.features.reviews import searches
from bastion.features.reviews.searches import Findings
from bastion.features.reviews.views import Mistake
from bastion.services.registry import services
from bastion.services.solver.deal_book import DealFacts
from data import reviews

_SECONDS_A_TURN = 0.5  # a guess, which lets a short game's review go before a long one's


async def findings_for(
    context: Context, game: Game[DealState], attempt: History
) -> tuple[DealFacts, Findings]:
    """Return the deal's facts and an attempt's findings, searching only the first time."""
    line, book = attempt.line_text, services(context).book
    notes = json.loads(await reviews.review(context.db, game.id, line) or "null")
    # Older notes are a list, with no better moves in it, so their game is searched again.
    if isinstance(notes, dict):
        return await book.with_line(game.owner.id, game.variant, game.state.deal), Findings(**notes)
    await context.announce_wait()
    with services(context).workers.in_slices(game.owner.id, _SECONDS_A_TURN * len(attempt.attempt)) as run:
        facts = await book.with_line_by(run, game.variant, game.state.deal)
        progress = await run(searches.begin, attempt, facts.line, bool(facts.par and facts.par.is_proven))
        while progress.unsearched:
            progress = await run(searches.go_on, progress)
        findings = await run(searches.findings, progress)
    await reviews.save_review(context.db, game.id, line, json.dumps(findings._asdict()))
    return facts, findings


def mistakes_in(played: Replay, findings: Findings) -> list[Mistake]:
    needed, proven, turns = findings.needed, findings.proven, played.turns
    return [
        Mistake(turn, None, True, line, played)
        if turn == findings.lost_at
        else Mistake(
            turn,
            needed[turn] + turns[turn - 1].cost - needed[turn - 1],
            proven[turn - 1] and proven[turn],
            line,
            played,
        )
        for turn, line in findings.better
    ]
