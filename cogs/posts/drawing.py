"""Drawing a server's post as it should be now."""

from datetime import date
from functools import partial

import discord

from bastion.features.posts.commands import note_picture_replaced, see_daily_post
from bastion.features.posts.views import DailyPost, day_of_post
from bastion.features.servers.views import Server
from bastion.services.messages import MessageKey
from bastion.words import speaking
from cogs.kit.cog import Kit
from cogs.kit.public_messages import Drawing
from cogs.kit.screen import Screen
from cogs.posts.screens import daily_post, daily_words, post_buttons
from cogs.servers.member_refresh import MemberRefresh
from cogs.servers.ping_role import offers_ping_role


class PostDrawer:
    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        self._kit, self._member_refresh, self._do = kit, member_refresh, kit.as_the_bot

    async def read(self, server_id: int, day: date, *, is_new: bool) -> DailyPost | None:
        """Read a post, and check its members. In the morning rush a new one checks only its winners."""

        def to_check(post: DailyPost | None) -> list[int]:
            return [player_id for player_id, place in post.named if place == 1 or not is_new] if post else []

        read = partial(self._do, see_daily_post(server_id, day))
        return await self._member_refresh.before_showing(server_id, read, to_check)

    def draw(self, post: DailyPost, *, with_picture: bool) -> Drawing:
        server = post.server
        guild = self._kit.client.get_guild(server.id)
        offers_role, role = offers_ping_role(guild, server), guild and guild.get_role(server.role_id or 0)
        role_name = role.name if role else ""
        with speaking(self._kit.language_of(server)):
            if with_picture:
                screen = daily_post(post, offers_role, role_name)
            else:
                screen = Screen(content=daily_words(post, role_name), rows=post_buttons(post, offers_role))
        return Drawing(screen, _pings(server), post.changes_at)

    async def draw_edit(self, key: MessageKey) -> Drawing | None:
        if (post := await self.read(key.server_id, day_of_post(key), is_new=False)) is None:
            return None
        drawing = self.draw(post, with_picture=post.is_picture_stale)
        noting = partial(self._do, note_picture_replaced(key.server_id, post.day))
        return drawing._replace(afterwards=noting) if post.is_picture_stale else drawing


def _pings(server: Server) -> discord.AllowedMentions:
    everyone = server.role_id == server.id
    roles = [discord.Object(server.role_id)] if server.role_id and not everyone else False
    return discord.AllowedMentions(everyone=everyone, users=False, roles=roles, replied_user=False)
