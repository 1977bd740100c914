"""Keeping each player's name as it was when they last used the bot."""

from contextlib import suppress

from bastion.play.changes import Changes
from bastion.play.events import Event, PlayerDeleted, PlayerJoined, PlayerLeft
from bastion.play.views.profile import Player
from data import members
from data.database import Session
from data.errors import StorageError

_MOST_REMEMBERED = 20_000


class Names:
    def __init__(self, db: Session, changes: Changes) -> None:
        self._db, self._changes = db, changes
        self._stored: dict[int, int] = {}  # a hash of how each player last came, so a tap asks nothing

    async def note(self, player: Player) -> None:
        """Someone who has never played is not stored. One who was thought to have left is back."""
        if not player.name or self._stored.get(player.id) == hash(player):
            return
        with suppress(StorageError):  # a name can wait for the next command
            if (known := await members.known(self._db, player.server_id, player.id)) is None:
                return
            nickname = None if known.has_left is None else player.nickname
            if known.has_left or (known.name, known.nickname) != (player.name, nickname):
                async with self._changes.begin(player.id) as change:
                    await members.rename(change.db, player.server_id, player.id, player.name, nickname)
                    if known.has_left and player.server_id:
                        await members.join(change.db, player.server_id, player.id)
                        await change.publish(PlayerJoined(player.id, player.server_id))
            if len(self._stored) >= _MOST_REMEMBERED:
                self._stored.clear()
            self._stored[player.id] = hash(player)

    def watch(self, event: Event) -> None:
        if isinstance(event, PlayerJoined | PlayerLeft | PlayerDeleted):
            self._stored.pop(event.player_id, None)
