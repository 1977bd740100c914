"""Each refusal as a sentence that says what to do next."""

from collections.abc import Callable
from enum import StrEnum

from bastion.core.command import Question
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action
from bastion.words import _, in_context, later, number, plural
from bastion.words.moves import objection_words
from bastion.words.registry import ANSWERS, BOARDS, REFUSALS

_SENTENCES: dict[StrEnum, str | Callable[[Refusal], str]] = {
    RefusalCode.NO_GAME: later("You have no game of your own here. Start one with /play."),
    RefusalCode.DAMAGED_GAME: later(
        "That game's record is damaged, so I set it aside. Start another with /play or /daily."
    ),
    RefusalCode.NOT_YOUR_GAME: later("That's someone else's game. Start your own with /play."),
    RefusalCode.GAME_OVER: later("That game is over. Start another with /play."),
    RefusalCode.ALL_HOME: later("Every card is home. Restart to try for fewer moves."),
    RefusalCode.NOTHING_TO_UNDO: later("There is nothing to undo. Tap a card to make a move."),
    RefusalCode.NOTHING_TO_REDO: later("There is nothing to redo. Tap a card to make a move."),
    RefusalCode.AT_THE_START: later("This is the start already. Tap a card to make a move."),
    RefusalCode.NOT_IN_THIS_GAME: later("This game doesn't have that. Bring it back with /board."),
    RefusalCode.NO_SUCH_THING: later("I don't know that button. Bring your game back with /board."),
    RefusalCode.REVIEW_LATER: later("A game can be reviewed once it is over. Until then, ask for a hint."),
    RefusalCode.MOVED_MEANWHILE: later("You moved while I was thinking. Ask again with /hint."),
    RefusalCode.DELETED_MEANWHILE: later(
        "Your data was deleted meanwhile, so I stopped. Start afresh with /play."
    ),
    RefusalCode.BOARD_CHANGED: later("This board had changed. Here it is as it stands."),
    RefusalCode.DAY_TO_COME: later("That day hasn't come yet. Play today's with /daily."),
    RefusalCode.DAY_LONG_GONE: later("Past days go back one year. Pick a later day."),
    RefusalCode.STILL_SECRET: later(
        "That day is still being played somewhere in the world. Try again later."
    ),
    RefusalCode.NO_SUCH_ZONE: later(
        "I don't know that time zone. Type a big city near you, such as `New York`."
    ),
    RefusalCode.SHARE_LATER: later("Finish the game, then share it."),
    RefusalCode.HIDDEN_HERE: later(
        "This server's admins have hidden you from its rankings, so I can't share here. Ask an admin."
    ),
    RefusalCode.NOT_AN_ADMIN: later("That needs the Manage Server permission. Ask an admin."),
    RefusalCode.GAME_FULL: lambda refusal: plural(
        "A game can hold {count} move. Undo some, or restart.",
        "A game can hold {count} moves. Undo some, or restart.",
        refusal.values["most"],
    ),
    RefusalCode.TOO_MANY_GAMES: lambda refusal: plural(
        "The limit is {count} new game a minute. Try again in a minute.",
        "The limit is {count} new games a minute. Try again in a minute.",
        refusal.values["most"],
    ),
    RefusalCode.TOO_MANY_HINTS: lambda refusal: plural(
        "The limit is {count} hint a minute. Try again in a minute.",
        "The limit is {count} hints a minute. Try again in a minute.",
        refusal.values["most"],
    ),
    RefusalCode.TOO_OFTEN: later("You have done that too often. Try again in a minute."),
    RefusalCode.STILL_WORKING: later("I'm still working on your last request. Try again in a moment."),
    RefusalCode.SOLVER_BUSY: later("The solver is busy. Try again in a few seconds."),
    RefusalCode.DATABASE_BUSY: later(
        "My database is busy, so that wasn't saved. Nothing is lost: try again in a moment."
    ),
    RefusalCode.DATABASE_DOWN: later(
        "I can't reach my database just now. Your game is safe: try again in a moment."
    ),
    RefusalCode.DISK_FULL: later(
        "My disk is full, so that wasn't saved. Your game is as it was: try again later."
    ),
}


def refusal_words(refusal: Refusal) -> str:
    values = refusal.values
    match refusal.code:
        case RefusalCode.BAD_MOVE:
            return objection_words(values["error"])
        case RefusalCode.DAY_TO_COME if values.get("command") == "mini":
            return _("That day hasn't come yet. Play today's with /mini.")
        case RefusalCode.WHICH_ZONE:
            zones = ", ".join(f"`{zone}`" for zone in values["zones"])
            return _("Which time zone? Send one of these, or a big city near you: {zones}", zones=zones)
        case RefusalCode.WOULD_BE_HELP if board := refusal.board:
            return BOARDS[type(board.about)].cost_of_help(board.about, values["action"])
    words = REFUSALS.get(refusal.code) or _SENTENCES[refusal.code]
    if callable(words):
        return words(refusal)
    return _(
        words, **{name: number(value) if type(value) is int else value for name, value in values.items()}
    )


def answer_labels(question: Question) -> tuple[str, str]:
    """Return the labels for yes, and for no."""
    if question.code in ANSWERS:
        return ANSWERS[question.code]()
    yes = {
        Action.HINT: in_context("button", "Use hint"),
        Action.REWIND: in_context("button", "Use rewind"),
        Action.REVIEW: in_context("button", "Use review"),
    }
    return yes[question.values["action"]], in_context("button", "Cancel")
