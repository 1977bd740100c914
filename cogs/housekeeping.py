"""The work that is done by the clock: preparing days, deleting what has expired, and resting the solver."""

from functools import partial

from bastion.core.commands.time import run_hourly_work
from bastion.features.servers.commands.retention import delete_expired
from bastion.services.idle_work import run_idle_work
from bastion.services.jobs import Job
from bastion.services.messages import ERASED, MessageKey
from bastion.words import _, speaking
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.public_messages import Drawing
from cogs.kit.screen import Screen

_HOURLY, _RETENTION = "hourly", "retention"


class HousekeepingCog(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        for kind, work in ((_HOURLY, self._do_hourly_work), (_RETENTION, self._delete_expired)):
            self.jobs.register_for_process(kind, work)
            self.jobs.add_for_process(kind)
        self.jobs.on_tick.append(partial(self.as_the_bot, run_idle_work()))
        self.messages.register(ERASED, self._draw_erased)

    async def _do_hourly_work(self, _: Job) -> int:
        next_at = self._next_hour()
        await self.as_the_bot(run_hourly_work())
        return next_at

    async def _delete_expired(self, _: Job) -> int:
        next_at = self._next_hour()
        await self.as_the_bot(delete_expired(self._is_absent))
        return next_at

    async def _draw_erased(self, key: MessageKey) -> Drawing:
        with speaking(await self.server_language(key.server_id)):
            return Drawing(Screen(content=_("An admin has deleted this server's results.")))

    def _is_absent(self, server_id: int) -> bool:
        return self.is_ours(server_id) and self.client.get_guild(server_id) is None

    def _next_hour(self) -> int:
        return (int(self.clock().timestamp()) // 3600 + 1) * 3600
