"""Locks that make the players of one game take their turns one at a time."""

from asyncio import Lock
from weakref import WeakValueDictionary


class TurnLock(Lock):
    """A lock that is held for one game while a move is judged and saved."""

    used_revision = -1  # the last on which a move has landed


TurnLocks = WeakValueDictionary[int, TurnLock]  # by game id
