"""TEMPORARY: what the registry and /setup still import."""

from cogs.housekeeping import HousekeepingCog
from cogs.kit.cog import Kit
from cogs.kit.job_runner import TICK_SECONDS as TICK_SECONDS
from cogs.posts.cog import PostsCog
from cogs.servers.champion_role import ChampionRoleCog
from cogs.servers.member_refresh import MemberRefresh


class Poster(PostsCog):
    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        super().__init__(kit, member_refresh)
        HousekeepingCog(kit)
        ChampionRoleCog(kit)

    async def post_now(self, server_id: int) -> None:
        await self.jobs.run_due(server_id)
