"""A board, with its note and its buttons."""

from activity.scenes.board_json import moves_json, piles_json
from activity.scenes.parts import Json, action, button, plain, plain_lines, present
from activity.scenes.puzzle_buttons import after_the_puzzle, puzzle_tools
from bastion.core.views import Action, Board, Ending
from bastion.features.daily.views import AboutDaily
from bastion.features.lessons.views import AboutLesson
from bastion.features.puzzles.views import AboutSteps
from bastion.features.races.views import AboutRace
from bastion.words import _, boards, in_context
from bastion.words.scores import score_words
from renderer.as_preferred import theme_named


def board_scene(board: Board) -> Json:
    is_won, is_finished = board.ending is Ending.WON, board.ending in (Ending.WON, Ending.OUT_OF_TIME)
    headline, *lines = boards.victory(board) if is_finished else ["", *_note(board)]
    status = boards.status(board)
    scene = present(
        board=board.id,
        title=boards.title(board.about),
        facts=plain(status).split(" · ") if status else [],
        headline=headline or None,
        lines=plain_lines(lines),
        state="won" if is_won else "playing" if Action.MOVE in board.actions else "watching",
        theme=theme_named(board.preferences.cards),
        turn=[str(move.card) for move in board.last_turn],
        hint=_hint(board),
        held=board.held and str(board.held),
        seconds=board.about.seconds_left if isinstance(board.about, AboutRace) and not is_finished else None,
        tools=puzzle_tools(board) if isinstance(board.about, AboutSteps) else _tools(board),
        offers=_after_the_game(board) if board.ending else _offers(board),
    )
    return scene | piles_json(board.position) | moves_json(board)


def _note(board: Board) -> list[str]:
    if board.held:
        return [_("Where should {card} go?", card=board.held.label)]
    if prompt := boards.prompt(board):
        return [prompt]
    if not board.at_start:
        return []
    if isinstance(board.about, AboutDaily) and board.about.ends_at:
        best = board.best
        return [_("Your best: {score}.", score=score_words(best)) if best else _("Fewest moves wins.")]
    return [_("Send every card home. Drag a card, or tap it. Build up or down in suit.")]


def _hint(board: Board) -> list[str] | None:
    if board.advice and board.advice.move:
        return [str(part) for part in board.advice.move]
    if isinstance(board.about, AboutLesson) and board.about.card:
        return [str(board.about.card), str(board.position.destinations(board.about.card)[0])]
    return None


def _tools(board: Board) -> list[Json]:
    def tool(label: str, name: str, needs: Action, key: str | None = None) -> Json:
        return button(label, action(name), enabled=needs in board.actions, icon=name, key=key)

    new = tool(in_context("button", "New"), "new", Action.NEW)
    leave = button(in_context("button", "Leave"), action("leave"), icon="close")
    return [
        tool(in_context("button", "Undo"), "undo", Action.UNDO, "u"),
        tool(in_context("button", "Redo"), "redo", Action.REDO, "y"),
        tool(in_context("button", "Hint"), "hint", Action.HINT, "i"),
        tool(in_context("button", "Restart"), "restart", Action.RESTART),
        new if Action.NEW in board.actions else leave,
    ]


def _offers(board: Board) -> list[Json]:
    if board.advice and (move := board.advice.move):
        follow = action("move", card=str(move.card), to=str(move.to))
        return [button(in_context("button", "Play hint"), follow, style="primary")]
    if Action.REWIND in board.actions:
        return [button(in_context("button", "Rewind"), action("rewind"), style="primary")]
    if board.given_up:
        return [button(in_context("button", "Review last"), action("review", game=board.given_up))]
    if Action.REVIEW in board.actions and board.at_start:
        best = action("review", game=board.id.game_id, name="best")
        return [button(in_context("button", "Best line"), best)]
    if Action.TUTORIAL in board.actions and not board.has_moved:
        return [button(in_context("button", "Tutorial"), action("lesson", number=1), style="primary")]
    return []


def _after_the_game(board: Board) -> list[Json]:
    if isinstance(board.about, AboutSteps):
        return after_the_puzzle(board)
    if isinstance(lesson := board.about, AboutLesson):
        if lesson.number == lesson.out_of:
            return [button(in_context("button", "Play a real game"), action("leave"), style="primary")]
        onward = action("lesson", number=lesson.number + 1)
        return [button(in_context("button", "Next lesson"), onward, style="primary")]
    offers = {
        Action.REVIEW: button(in_context("button", "Review"), action("review", game=board.id.game_id)),
        Action.PLAY_AGAIN: button(in_context("button", "Play again"), action("again")),
        Action.NEW: button(in_context("button", "New game"), action("new"), style="primary"),
    }
    return [offer for needs, offer in offers.items() if needs in board.actions]
