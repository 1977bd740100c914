"""The actions that work on any game."""

from activity.features.base import Asking, TableFeature
from bastion.core.commands.hints import Hint, Rewind
from bastion.core.commands.moves import MakeMoves, MoveElsewhere, Redo, Restart, Show, Tap, Undo
from bastion.core.views import BoardId
from bastion.engine.cards import Card
from bastion.words.moves import vocabulary


def _move(asking: Asking) -> MakeMoves | None:
    move = asking.action
    return (
        MakeMoves(asking.board, f"{move.card}>{move.to}{' in order' * move.in_order}")
        if move.card and move.to
        else None
    )


FEATURE = TableFeature(
    commands={
        "move": _move,
        "tap": lambda asking: (
            Tap(asking.board, Card.parse(asking.action.card)) if asking.action.card else None
        ),
        "type": lambda asking: MakeMoves(asking.board, asking.action.text or "", vocabulary()),
        "elsewhere": lambda asking: MoveElsewhere(asking.board),
        "undo": lambda asking: Undo(asking.board),
        "redo": lambda asking: Redo(asking.board),
        "restart": lambda asking: Restart(asking.board),
        "hint": lambda asking: Hint(asking.board),
        "rewind": lambda asking: Rewind(asking.board),
        "show": lambda asking: Show(BoardId(asking.action.game)),
        "look": lambda _asking: Show(None),
    }
)
