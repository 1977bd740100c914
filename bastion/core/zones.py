"""Whose date it is: a server's members live by its zone there, and by their own anywhere else."""

from datetime import datetime

from bastion.core.days import Zone
from bastion.core.events import Event, PlayerDeleted, ServerChanged, ServerDeleted, SettingChanged
from bastion.core.limits import Clock
from bastion.core.player import Player
from data import servers, zones
from data.database import Session


class Zones:
    """Every tap asks for a zone, so each answer serves for its minute, or until this process changes it."""

    def __init__(self, db: Session, clock: Clock) -> None:
        self._db, self._clock = db, clock
        self._minute = 0
        self._known: dict[int, Zone] = {}

    async def around(self, player: Player) -> Zone:
        if (minute := int(self._clock().timestamp() // 60)) != self._minute:
            self._minute, self._known = minute, {}
        known, where = self._known, player.server_id or player.id
        if where and where not in known:
            known[where] = await (of_server if player.server_id else of_player)(self._db, where)
        return known[where] if where else Zone()

    def watch(self, event: Event) -> None:
        if isinstance(event, ServerChanged | ServerDeleted | SettingChanged | PlayerDeleted):
            self._known = {}  # a new one, so that an answer already on its way is not kept


async def of_server(db: Session, server_id: int) -> Zone:
    stored = await servers.get(db, server_id)
    return Zone(stored.zone, stored.first_day) if stored else Zone()


async def of_player(db: Session, player_id: int) -> Zone:
    return Zone(await zones.of_player(db, player_id))


async def of_servers(db: Session, player_id: int) -> dict[int, Zone]:
    """Return the zone of each server where the player has played, by its id."""
    return {place.server_id: Zone(place.zone, place.first_day) for place in await zones.places(db, player_id)}


async def lived_in(db: Session, player_id: int) -> list[Zone]:
    """Return the player's own zone, if they have set one, and that of each server that they are in."""
    own, places = await of_player(db, player_id), await zones.places(db, player_id)
    of_places = [Zone(place.zone, place.first_day) for place in places if not place.has_left]
    return [own, *of_places] if own.name else of_places


async def move_server(db: Session, server_id: int, old: Zone, name: str, now: datetime) -> Zone:
    """Return a server's new zone. Its date never goes back over a day that has begun there."""
    new, today = Zone(name), old.today(now)
    has_begun = await zones.has_begun(db, server_id, new.today(now), today)
    return Zone(name, today) if has_begun and new.today(now) < today else new
