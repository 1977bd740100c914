"""Finding the turn that cost par, with the search that a review uses."""

from itertools import accumulate

from bastion.core.context import Context
from bastion.engine.history import Step, move_number
from bastion.engine.moves import count_moves
from bastion.engine.puzzles import Cost
from bastion.engine.puzzles.reasons import buried_by
from bastion.engine.solver import Verdict
from bastion.features.journey.views import Mistake
from bastion.features.reviews.searches import judge
from bastion.services.registry import services


async def first_mistake(context: Context, steps: list[Step], par: int) -> tuple[int, Mistake]:
    """Return the first turn after which par was out of reach, in a try that has missed it."""
    played = list(accumulate(count_moves(step.moves) for step in steps))

    async def judged(turn: int) -> Cost | Verdict:
        position = steps[turn].position
        return await services(context).workers.run_long(context.player.id, judge, position, played[turn], par)

    # Par once lost never comes back, so bisection finds the turn.
    on_par, lost = 0, next(turn for turn, moves in enumerate(played) if moves >= par)
    verdict: Cost | Verdict | None = None
    while lost - on_par > 1:
        middle = (on_par + lost) // 2
        if (found := await judged(middle)) is Verdict.WINNABLE:
            on_par = middle
        else:
            lost, verdict = middle, found
    verdict, moves = verdict or await judged(lost), steps[lost].moves
    buries = buried_by(steps[lost - 1].position, moves[0]) if count_moves(moves) == 1 else None
    return lost, Mistake(
        move_number(steps, lost), moves, verdict if isinstance(verdict, Cost) else None, buries
    )
