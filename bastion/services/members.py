"""Noting when each player last used the bot, and their names as they were then."""

from contextlib import suppress

from bastion.core.changes import Changes
from bastion.core.events import Event, PlayerDeleted, PlayerJoined, PlayerLeft
from bastion.core.limits import Clock
from bastion.core.player import THE_BOT, Player
from data import expiry, members
from data.database import Session
from data.errors import StorageError

_MOST_REMEMBERED = 20_000


class MemberNames:
    def __init__(self, db: Session, changes: Changes, clock: Clock) -> None:
        self._db, self._changes, self._clock = db, changes, clock
        # This holds a hash of how and when each player last came, so that a tap asks nothing.
        self._stored: dict[int, int] = {}

    async def note(self, player: Player) -> None:
        """Note a player's visit and names, if they have played. One who was thought to have left is back."""
        coming = hash((player, self._clock().date()))
        if player == THE_BOT or self._stored.get(player.id) == coming:
            return
        with suppress(StorageError):  # this can wait for the next command
            if (known := await members.known(self._db, player.server_id, player.id)) is None:
                return
            if not known.is_seen_today:
                await expiry.note_seen(self._db, player.id)
            if player.name:
                await self._rename(player, player.name, known)
            if len(self._stored) >= _MOST_REMEMBERED:
                self._stored.clear()
            self._stored[player.id] = coming

    async def _rename(self, player: Player, name: str, known: members.Known) -> None:
        nickname = None if known.has_left is None else player.nickname
        names = name, nickname, player.username or known.username
        if known.has_left or (known.name, known.nickname, known.username) != names:
            async with self._changes.begin(player.id) as change:
                await members.rename(change.db, player.server_id, player.id, *names)
                if known.has_left and player.server_id:
                    await members.join(change.db, player.server_id, player.id)
                    await change.publish(PlayerJoined(player.id, player.server_id))

    def watch(self, event: Event) -> None:
        if isinstance(event, PlayerJoined | PlayerLeft | PlayerDeleted):
            self._stored.pop(event.player_id, None)
