"""Finding a finished game's mistakes, once."""

import json

from bastion.core.context import Context
from bastion.core.game import Game
from bastion.engine.aids import collect
from bastion.engine.history import Step, move_number
from bastion.engine.moves import Place, count_moves, read_line, write_line
from bastion.features.practice.deal_mode import DealState
from bastion.features.reviews import searches
from bastion.features.reviews.searches import Findings
from bastion.features.reviews.views import Mistake
from bastion.services.registry import services
from bastion.services.solver.deal_book import DealFacts
from data import reviews

_SECONDS_A_TURN = 0.5  # a guess, which lets a short game's review go before a long one's


async def findings_for(context: Context, game: Game[DealState]) -> tuple[DealFacts, Findings]:
    attempt = game.history.last_attempt()
    line = write_line(attempt.line)
    book = services(context).book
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


def mistakes_in(played: list[Step], findings: Findings) -> list[Mistake]:
    mistakes, needed = [], findings.needed
    for turn, line in findings.better:
        moves, before = played[turn].moves, played[turn - 1].position
        position, home_first = collect(before)
        # Without auto-collect, the mistake can be to move a card that could have gone home.
        if position.place_of(moves[0].card) is Place.HOME or position.is_won:
            position = before
        else:
            home_first = []
        has_lost = turn == findings.lost_at
        mistakes.append(
            Mistake(
                turn=turn,
                move_number=move_number(played, turn),
                position=position,
                solution=(*home_first, *read_line(line)),
                wasted=None if has_lost else needed[turn] + count_moves(moves) - needed[turn - 1],
                is_proven=has_lost or (findings.proven[turn - 1] and findings.proven[turn]),
            )
        )
    return mistakes
