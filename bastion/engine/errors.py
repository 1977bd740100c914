"""Why a move was refused. Each message is fit to show to a player."""


class MoveError(ValueError):
    """A move was refused, and nothing changed."""


class InvalidMove(MoveError):
    """The text is not a move."""


class IllegalMove(MoveError):
    """The rules forbid the move here."""


class AmbiguousMove(MoveError):
    """The text could mean more than one thing."""
