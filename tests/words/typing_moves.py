"""What typing a move leads to."""

from bastion import MoveError, Position
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.moves import write_line
from bastion.engine.notation.playing import play_text
from bastion.words import speaking
from bastion.words.moves import vocabulary

# Columns 7 and 9, and cell b, are empty.
TABLE = Position.parse("5HKH7H QHJH8H 9H6H TH JCQC KC - TC9C - QS KS -")


BY_HAND = Aids(auto_collect=False, auto_complete=False)


def outcome(code, text, position=TABLE):
    """The moves that a text plays, or else the code of its refusal and the moves that it suggests."""
    with speaking(code):
        try:
            return write_line(play_text(History.begin(position, BY_HAND), text, BY_HAND, vocabulary()).line)
        except MoveError as error:
            return error.code, [offer.words() for offer in error.offers]
