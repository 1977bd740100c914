"""Replaced by Results."""

from datetime import date

from bastion.features.results.finishers import among
from bastion.features.results.views import Finishers
from data import finishers
from data.database import Session


async def best(db: Session, server_id: int, day: date, batch: int) -> Finishers:
    rows = await finishers.best(db, server_id, day, "", 10**6, batch)
    return await among(db, server_id, day, [row.player_id for row in rows])
