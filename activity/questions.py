"""A question from the door. Its yes repeats the request, so the server keeps nothing while it is open."""

from activity.game_scene import board_scene
from activity.messages import PageAction
from activity.parts import Json, action, button, group, panel
from activity.scenes.board_json import NO_MOVES
from bastion.core.command import Question
from bastion.core.refusals import RefusalCode
from bastion.core.views import Action, BoardId
from bastion.features.practice.refusals import PracticeRefusal
from bastion.words import boards
from bastion.words.refusals import answer_labels, refusal_words


def question_key(question: Question) -> str:
    """Name what is asked and of which board, so that a yes counts for nothing else."""
    game_id, revision = question.board.id if question.board else (0, 0)
    return f"{question.code.name}.{game_id}.{revision}"


def question_panel(question: Question, asked: PageAction, asked_on: BoardId) -> Json:
    yes, no = answer_labels(question)
    # The question's words begin with their gist in bold.
    gist, bold_ends, rest = refusal_words(question).removeprefix("**").partition("**")
    agree = asked.model_dump(exclude_defaults=True) | {"agreed": question_key(question), "asked_on": asked_on}
    # A review that needs consent is of a game in play, so it is the best line that was asked for.
    if question.code is RefusalCode.WOULD_BE_HELP and question.values["action"] is Action.REVIEW:
        agree["name"] = "best"
    lines, decline, extras = [rest.strip() if bold_ends else None], None, {}
    if board := question.board:
        # The game in question may not be the one on the table.
        extras["scene"] = board_scene(board) | NO_MOVES | {"lines": [], "offers": []}
        if question.code is PracticeRefusal.WOULD_GIVE_UP:
            lines.insert(0, " · ".join(filter(None, [boards.title(board.about), boards.status(board)])))
            decline = action("show", game=board.id.game_id)
    return panel(gist, lines, group(None, button(no, decline), button(yes, agree, style="danger"))) | extras
