"""The daily post's jobs and messages."""

from bastion.features.posts.commands import POSTING, THREAD
from bastion.features.posts.views import BATCH, KIND
from cogs.kit.cog import BastionCog, Kit
from cogs.posts.delivery import Delivery
from cogs.posts.drawing import PostDrawer
from cogs.posts.threads import Threads
from cogs.servers.member_refresh import MemberRefresh


class PostsCog(BastionCog):
    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        super().__init__(kit)
        drawer, threads = PostDrawer(kit, member_refresh), Threads(kit, member_refresh)
        self.jobs.register(POSTING, Delivery(kit, drawer).post)
        self.messages.register(KIND, drawer.draw_edit)
        self.jobs.register(THREAD, threads.open)
        self.messages.register(BATCH, threads.draw_batch)
