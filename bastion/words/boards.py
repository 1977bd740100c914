"""What a board says, in either front end. `**` marks bold."""

from bastion.core.advice import Advice
from bastion.core.views import About, Board, Ending, Outlook
from bastion.engine.position import Position
from bastion.words import _
from bastion.words.moves import move_words, turn_words
from bastion.words.registry import BOARDS


def _advice(position: Position, advice: Advice) -> str:
    if advice.move:
        return _hint(move_words(position, advice.move), advice)
    if (blunder := advice.blunder) is None:
        return _("I can't tell whether this can be won. Make a move, and ask again.")
    if not blunder.turn:
        return _("**This deal never could be won**, whatever you played. Start a new game.")
    culprit = {"number": blunder.move_number, "move": turn_words(blunder.before, blunder.moves)}
    if advice.is_rewound:
        return _(
            "Rewound to just before move {number}, **{move}**. This can still be won: try something else.",
            **culprit,
        )
    return _(
        "This game cannot be won now. It was lost by move {number}, **{move}**. Tap Rewind to take it back.",
        **culprit,
    )


def _hint(move: str, advice: Advice) -> str:
    if advice.frees:
        return _("Hint: **{move}** frees {card}.", move=move, card=advice.frees.label)
    if advice.digs_toward:
        return _("Hint: **{move}** digs toward {card}.", move=move, card=advice.digs_toward.label)
    if advice.empties is None:
        return _("Hint: **{move}**.", move=move)
    if advice.empties.is_cell:
        return _("Hint: **{move}** empties cell {cell}.", move=move, cell=advice.empties)
    return _("Hint: **{move}** empties column {column}.", move=move, column=advice.empties)


def _outlook(board: Board, outlook: Outlook) -> str:
    match outlook:
        case Outlook.WINNABLE:
            return _("Coach: this game can still be won.")
        case Outlook.UNKNOWN:
            return _("Coach: I can't tell just now.")
        case Outlook.LOST if board.is_hopeless:
            return _("Coach: this deal cannot be won. Start another with New.")
        case Outlook.LOST:
            return _("Coach: this game cannot be won from here. Undo or Rewind.")
        case Outlook.STUCK:
            trouble = _("**You're stuck:** no card can move.")
        case Outlook.NO_WAY_FORWARD:
            trouble = _("**There is no way forward:** no card can ever go home again.")
    if board.is_hopeless:
        return " ".join([trouble, _("This deal cannot be won. Start another with New.")])
    return " ".join([trouble, _("Undo, Rewind or Restart.")])


def title(about: About) -> str:
    return BOARDS[type(about)].title(about)


def status(board: Board) -> str | None:
    return BOARDS[type(board.about)].status(board, board.about)


def prompt(board: Board) -> str | None:
    """Say what the player should know before their next move, if anything."""
    if board.ending is Ending.GIVEN_UP:
        return _("This game was given up. Review it, play it again, or start a new one.")
    if board.ending is Ending.REPLACED:
        return _("This game was replaced. Review it, play it again, or start a new one.")
    if board.advice:
        return _advice(board.position, board.advice)
    if board.outlook:
        return _outlook(board, board.outlook)
    return BOARDS[type(board.about)].prompt(board, board.about)


def victory(board: Board) -> list[str]:
    """Return a heading and the lines under it, for a win or for a game whose time is up."""
    return [line for line in BOARDS[type(board.about)].victory(board, board.about) if line]
