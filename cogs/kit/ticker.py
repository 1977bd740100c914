"""Work that is done every so often, whatever happens to the time of day."""

import logging
from collections.abc import Callable, Coroutine
from datetime import datetime, timedelta
from typing import Any

from discord.ext import tasks
from discord.utils import MISSING, utcnow

from bastion.core.refusals import Refusal

log = logging.getLogger(__name__)

Chore = Callable[[], Coroutine[Any, Any, None]]


class Ticker(tasks.Loop[Chore]):
    """This loop ignores the wall clock. discord.py's own stalls if that is set back, and spins if forward."""

    def __init__(self, seconds: float, chore: Chore) -> None:
        name = getattr(chore, "func", chore).__qualname__

        async def tick() -> None:
            try:
                await chore()
            except Refusal as refusal:
                log.warning("Put off %s: %s.", name, refusal.code.name.lower().replace("_", " "))
            except Exception:  # anything that escaped would end the loop for good
                log.exception("%s failed; trying again shortly.", name)

        super().__init__(tick, seconds, 0, 0, MISSING, count=None, reconnect=False, name=None)

    def ensure_running(self) -> None:
        if not self.is_running():
            self.start()

    def _try_sleep_until(self, dt: datetime) -> Any:
        """Sleep for one whole period from now, whatever time the library asks for."""
        return super()._try_sleep_until(utcnow() + timedelta(seconds=self.seconds or 0))
