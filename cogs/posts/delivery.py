"""One server's post: sending it once, and editing it."""

from contextlib import nullcontext, suppress
from datetime import date
from functools import partial

import discord

from bastion.core.days import ONE_DAY, end_everywhere
from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.features.posts.commands import BeginPost, FinishPost, PostRedrawn, SeeDailyPost, SeeDuePost
from bastion.features.posts.views import MOST_NAMED, DailyPost, Post, day_of_post
from bastion.features.servers.commands.membership import RoleGone, ServerMissing
from bastion.features.servers.refusals import ServerRefusal
from bastion.features.servers.views import Cause, RoleUse, Server
from bastion.services.outbox import MessageKey
from bastion.words import language_for, speaking
from cogs.kit.cog import Kit
from cogs.kit.outbox import Edit
from cogs.kit.pace import Pace
from cogs.kit.screen import Screen
from cogs.posts.screens import daily_post, daily_words, post_buttons
from cogs.posts.threads import Threads
from cogs.servers.channels import ChannelRefuses, Postable, find_post, open_channel
from cogs.servers.member_refresh import MemberRefresh
from cogs.servers.roles import bar_in_use, update_champion_role

_UNKNOWN_GUILD, _NO_ACCESS = 10004, 50001


class Delivery:
    def __init__(self, kit: Kit, pace: Pace, member_refresh: MemberRefresh) -> None:
        self._kit, self._client, self._door = kit, kit.client, kit.door
        self._pace, self._member_refresh = pace, member_refresh
        self.threads = Threads(kit)

    async def post(self, server_id: int) -> bool:
        """Return True if one was sent.

        Safe to run again after any crash: the ledger says when to look first.
        """
        was_sent = await self._post(server_id)
        await self.threads.open_if_owed(server_id)
        return was_sent

    async def _post(self, server_id: int) -> bool:
        if (owed := await self._door.do(THE_BOT, SeeDuePost(server_id))) is None:
            return False
        if (guild := await self._guild(server_id)) is None:
            await self._door.do(THE_BOT, ServerMissing(server_id))
            return False
        channel, earlier = await self._open(guild, owed.server.channel_id), owed.earlier
        if earlier and (earlier.is_void or earlier.channel_id != channel.id):
            await self._withdraw(guild, earlier)
        elif earlier and (found := await find_post(channel, owed.day, earlier.sent_at, self._pace)):
            await self._door.do(
                THE_BOT,
                FinishPost(
                    server_id, owed.day, found, edit_at=int(end_everywhere(owed.day - ONE_DAY).timestamp())
                ),
            )
            return False
        for role_id in (owed.server.role_id, owed.server.champion_role_id):
            if role_id and guild.get_role(role_id) is None:  # deleted while the bot was down
                await self._door.do(THE_BOT, RoleGone(server_id, role_id))
        await self._door.do(THE_BOT, BeginPost(owed))
        # In the morning rush only the winners are checked. The first edit checks the rest.
        bulletin = await self._bulletin(server_id, owed.day, down_to=1)
        try:
            message = await self._send(channel, bulletin)
        except discord.Forbidden as error:
            if error.code == _NO_ACCESS and channel.type is discord.ChannelType.private_thread:
                raise ChannelRefuses(Cause.NOT_IN_THREAD, channel_id=channel.id) from None
            raise
        await self._door.do(
            THE_BOT, FinishPost(server_id, owed.day, message.id, bulletin.pictured, bulletin.solution_at)
        )
        return True

    async def draw_edit(self, key: MessageKey) -> Edit | None:
        try:
            post = await self._bulletin(key.server_id, day_of_post(key), down_to=MOST_NAMED)
        except Refusal as refusal:
            if refusal.code is ServerRefusal.NOT_SET_UP:
                return None
            raise
        server, offers_role = post.server, self._offers_role(post.server)
        if server.has_threads:
            await self.threads.open_if_owed(server.id)
        with speaking(self._language(server)):
            if post.is_picture_stale:
                redrawn = partial(self._door.do, THE_BOT, PostRedrawn(server.id, post.day, post.pictured))
                return Edit(daily_post(post, offers_role), _pings(server), post.solution_at, redrawn)
            screen = Screen(content=daily_words(post), rows=post_buttons(post, offers_role))
            return Edit(screen, _pings(server), post.solution_at)

    async def crown(self, server_id: int) -> bool:
        """Return False if the server is out of reach."""
        if (guild := self._client.get_guild(server_id)) is None or guild.unavailable:
            return False
        await update_champion_role(self._kit, self._pace, guild)
        return True

    async def _bulletin(self, server_id: int, day: date, down_to: int) -> DailyPost:
        return await self._member_refresh.before_showing(
            server_id,
            lambda: self._door.do(THE_BOT, SeeDailyPost(server_id, day)),
            lambda bulletin: [player_id for player_id, place in bulletin.named if place <= down_to],
        )

    async def _send(self, channel: Postable, bulletin: DailyPost) -> discord.Message:
        with speaking(self._language(bulletin.server)):
            screen = daily_post(bulletin, self._offers_role(bulletin.server))
        async with self._pace.request():
            return await channel.send(
                **self._kit.replies.parts(screen),
                files=screen.files(),
                allowed_mentions=_pings(bulletin.server),
                # Covers the library's own retries, and a request that outlives the process that sent it.
                nonce=f"{channel.id:x}{bulletin.day:%y%m%d}{bulletin.edition % 1000}",
            )

    def _language(self, server: Server) -> str:
        guild = self._client.get_guild(server.id)
        return language_for(server.language or (guild and guild.preferred_locale))

    def _offers_role(self, server: Server) -> bool:
        guild = self._client.get_guild(server.id)
        role = guild.get_role(server.role_id or 0) if guild else None
        return role is not None and bar_in_use(role, server, RoleUse.PING) is None

    async def _guild(self, server_id: int) -> discord.Guild | None:
        """Return None if the bot was removed while it was down. Only Discord's own word proves that."""
        guild = self._client.get_guild(server_id)
        if guild and not guild.unavailable:
            return guild
        try:
            async with self._pace.request():
                await self._client.fetch_guild(server_id, with_counts=False)
        except discord.NotFound as error:
            if error.code == _UNKNOWN_GUILD:
                return None
            raise
        raise ConnectionError("the server is unavailable")

    async def _open(self, guild: discord.Guild, channel_id: int) -> Postable:
        is_cached = guild.get_channel_or_thread(channel_id) is not None
        async with nullcontext() if is_cached else self._pace.request():
            return await open_channel(guild, channel_id)

    async def _withdraw(self, guild: discord.Guild, post: Post) -> None:
        """A day has one post, and another is about to take this one's place."""
        with suppress(ChannelRefuses, discord.NotFound, discord.Forbidden):
            channel = await self._open(guild, post.channel_id)
            if message_id := post.message_id or await find_post(channel, post.day, post.sent_at, self._pace):
                async with self._pace.request():
                    await channel.get_partial_message(message_id).delete()


def _pings(server: Server) -> discord.AllowedMentions:
    everyone = server.role_id == server.id
    roles = [discord.Object(server.role_id)] if server.role_id and not everyone else False
    return discord.AllowedMentions(everyone=everyone, users=False, roles=roles, replied_user=False)
