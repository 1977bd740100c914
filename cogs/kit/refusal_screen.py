"""A refusal, with the buttons that lead on from it."""

from discord import ButtonStyle

from bastion.core.commands.hints import Hint, Rewind
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Board
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.refusals import PracticeRefusal
from bastion.features.races.commands import StopRacing
from bastion.features.reviews.commands import ReviewGame
from bastion.words import in_context
from bastion.words.refusals import answer_labels, refusal_words
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, Screen, button


def refusal_screen(refusal: Refusal) -> Screen:
    offers = []
    if refusal.code is PracticeRefusal.WATCHING:
        same_deal = click_id("deal", refusal.values["variant"], refusal.values["deal"])
        offers = [button(in_context("button", "Play this deal"), same_deal, ButtonStyle.primary)]
    elif refusal.code is RefusalCode.NOT_YOUR_GAME:
        offers = [button(in_context("button", "Play"), "play", ButtonStyle.primary)]
    return Screen(content=refusal_words(refusal), rows=[offers])


def question_row(refusal: Refusal, board: Board) -> list[Control]:
    """Empty unless the refusal is a question."""
    match refusal.go_ahead:
        case Deal(wanted, after):
            agreeing = click_id("replace", after, *wanted)
        case StopRacing():
            agreeing = click_id("race-stop", board.id, True)
        case Rewind():
            agreeing = click_id("rewind", board.id, True)
        case Hint():
            agreeing = click_id("hint", board.id, True)
        case ReviewGame():
            agreeing = click_id("review", board.id.game_id, "mine", 0, True)
        case _:
            return []
    yes, no = answer_labels(refusal)
    answers = [button(yes, agreeing, ButtonStyle.danger), button(no, click_id("board", board.id.game_id))]
    # The refusal lies where the button that asked was, so that a doubled tap gives no game up.
    return answers if refusal.code is RefusalCode.WOULD_BE_HELP else answers[::-1]
