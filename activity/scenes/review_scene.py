"""One step of a review, in which the cards can be watched but not moved."""

from activity.parts import Json, action, button, plain_lines
from activity.scenes.announcements import spoken
from activity.scenes.board_json import NO_MOVES, piles_json
from bastion.features.reviews.views import Review
from bastion.words import _, in_context
from bastion.words.boards import title
from bastion.words.reviews import own_step, solvers_step
from renderer.as_preferred import theme_named


def review_update(review: Review, turn: int, *, is_own: bool) -> Json:
    board, is_own = review.board, is_own or not review.solved
    steps = review.played if is_own else review.solved
    last = len(steps) - 1
    turn = min(turn, last)
    lines = plain_lines((own_step if is_own else solvers_step)(review, turn))
    if not turn and review.solved:
        lines.append(_("Later wins of this deal count as aided."))

    def go(label: str, to: int, own: bool = is_own, **looks: object) -> Json:
        step = action(
            "review", game=board.id.game_id, number=min(max(to, 0), last), name="" if own else "best"
        )
        return button(label, step, enabled=own != is_own or (to != turn and 0 <= to <= last), **looks)

    if is_own:
        offers = [go(in_context("button", "Find slip"), slip) for slip in review.slips if slip > turn][:1]
        offers += [go(in_context("button", "Solver's line"), 0, own=False)] if review.solved else []
    else:
        offers = [go(in_context("button", "Your game"), 0, own=True)]
    if review.has_a_puzzle and is_own:
        offers.append(
            button(in_context("button", "Try your slip as a puzzle"), action("slip", game=board.id.game_id))
        )
    scene = {
        "board": board.id,
        "title": _("Review · {game}", game=title(board.about)),
        "facts": [],
        "lines": lines,
        "state": "watching",
        "theme": theme_named(board.preferences.cards),
        "turn": [str(move.card) for move in steps[turn].moves],
        "offers": offers,
        "tools": [
            go(in_context("button", "Start"), 0, icon="first"),
            go(in_context("button", "Back"), turn - 1, icon="back", key="u"),
            go(in_context("button", "Next"), turn + 1, icon="next", key="y"),
            go(in_context("button", "End"), last, icon="last"),
            button(in_context("button", "Close"), action("look"), icon="close"),
        ],
    }
    return {"scene": scene | piles_json(steps[turn].position) | NO_MOVES, "said": spoken(lines)}
