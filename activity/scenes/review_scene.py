"""One step of a review, in which the cards can be watched but not moved."""

from activity.parts import Json, action, button, plain_lines
from activity.scenes.announcements import spoken
from activity.scenes.board_json import NO_MOVES, piles_json
from bastion.features.reviews.views import Review
from bastion.words import _, in_context, reviews
from bastion.words.boards import title
from renderer.as_preferred import theme_named


def review_update(review: Review, turn: int, *, is_own: bool) -> Json:
    board, is_own = review.board, is_own or not review.solved
    steps = review.played if is_own else review.solved or review.played
    last = len(steps) - 1
    turn = min(turn, last)
    lines = plain_lines((reviews.own_step if is_own else reviews.solution_step)(review, turn))
    if not turn and review.solved:
        lines.append(reviews.help_notice())

    def go(label: str, to: int, own: bool = is_own, **looks: object) -> Json:
        step = action(
            "review", game=board.id.game_id, number=min(max(to, 0), last), name="" if own else "best"
        )
        return button(label, step, enabled=own != is_own or (to != turn and 0 <= to <= last), **looks)

    mistake, offers = review.mistake_at(turn) if is_own else None, []
    if mistake:
        retry = action("retry", game=board.id.game_id, number=turn)
        offers.append(button(reviews.retry_label(), retry, style="primary"))
    if is_own and (following := review.mistake_after(turn)):
        offers.append(go(reviews.next_mistake_label(), following.turn, style=None if mistake else "primary"))
    if not is_own:
        offers.append(go(in_context("button", "Your game"), 0, own=True))
    elif review.solved and not mistake:
        offers.append(go(in_context("button", "Solution"), 0, own=False))
    if turn == last and not mistake:
        onward = button(in_context("button", "Play"), action("resume"), style="primary")
        offers = [onward, *offers, button(in_context("button", "Menu"), action("menu"))]
    scene: Json = {
        "board": board.id,
        "title": _("Review · {game}", game=title(board.about)),
        "facts": [],
        "lines": lines,
        "state": "watching",
        "theme": theme_named(board.preferences.cards),
        "turn": [] if mistake else [str(move.card) for move in steps[turn].moves],
        "offers": offers,
        "tools": [
            go(in_context("button", "Start"), 0, icon="first"),
            go(in_context("button", "Back"), turn - 1, icon="back", key="u"),
            go(in_context("button", "Next"), turn + 1, icon="next", key="y"),
            go(in_context("button", "End"), last, icon="last"),
            button(in_context("button", "Close"), action("close-review"), icon="close"),
        ],
    }
    if mistake:
        arrows = {"tried": steps[turn].moves[0], "better": mistake.better}
        scene["marks"] = {name: [str(move.card), str(move.to)] for name, move in arrows.items()}
    if is_own and review.has_a_graph:
        scene["graph"] = {
            "values": review.needed,
            "mistakes": [each.turn for each in review.mistakes],
            "at": turn,
            "label": reviews.graph_title(review),
            "action": action("review", game=board.id.game_id),
        }
    position = mistake.position if mistake else steps[turn].position
    return {"scene": scene | piles_json(position) | NO_MOVES, "said": spoken(lines)}
