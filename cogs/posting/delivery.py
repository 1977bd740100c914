"""One server's post: sending it once, and editing it."""

from contextlib import nullcontext, suppress

import discord

from bastion.play.door.bookkeeping import (
    BeginPost,
    BeginPostEdit,
    FinishPost,
    ForgetServer,
    PostEditFailed,
    WhatIsOwed,
)
from bastion.play.views.profile import THE_BOT
from bastion.play.views.schedule import Post, Server
from cogs.kit.cog import Kit
from cogs.posting.channels import ChannelRefuses, Postable, find_post, open_channel
from cogs.posting.edits import reword
from cogs.posting.pace import Pace
from cogs.screens.daily_post import daily_post, daily_words, play_id

_UNKNOWN_GUILD = 10004


class Delivery:
    def __init__(self, kit: Kit, pace: Pace) -> None:
        self._client, self._door, self._replies, self._pace = kit.client, kit.play, kit.replies, pace

    async def post(self, server_id: int) -> None:
        """Safe to run again after a crash at any point: the ledger says when to look before sending."""
        if (owed := await self._door.do(THE_BOT, WhatIsOwed(server_id))) is None:
            return
        if (guild := await self._guild(server_id)) is None:
            await self._door.do(THE_BOT, ForgetServer(server_id))
            return
        channel, earlier = await self._open(guild, owed.server.channel_id), owed.earlier
        if earlier and earlier.channel_id != channel.id:
            await self._withdraw(guild, earlier)
        elif earlier and (found := await find_post(channel, play_id(owed.day), earlier.sent_at, self._pace)):
            await self._door.do(THE_BOT, FinishPost(server_id, owed.day, found))
            return
        screen = daily_post(await self._door.do(THE_BOT, BeginPost(owed)))
        async with self._pace.request():
            message = await channel.send(
                **self._replies.parts(screen),
                files=screen.files(),
                allowed_mentions=_pings(owed.server),
                # Covers the library's own retries, and a request that outlives the process that sent it.
                nonce=f"{channel.id:x}-{owed.day:%y%m%d}",
            )
        await self._door.do(THE_BOT, FinishPost(server_id, owed.day, message.id))

    async def edit(self, posts: list[Post]) -> None:
        for post in posts:
            try:
                bulletin = await self._door.do(THE_BOT, BeginPostEdit(post))
                where = post.channel_id, post.message_id or 0
                await reword(self._client, self._pace, *where, daily_words(bulletin), _pings(bulletin.server))
            except BaseException:
                await self._door.do(THE_BOT, PostEditFailed(post))
                raise

    async def _guild(self, server_id: int) -> discord.Guild | None:
        """None if the bot was removed while it was down. Only Discord's own word proves that."""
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
        """The admin has chosen another channel, and the day's one post moves there."""
        with suppress(ChannelRefuses, discord.NotFound, discord.Forbidden):
            channel = await self._open(guild, post.channel_id)
            if message_id := post.message_id or await find_post(
                channel, play_id(post.day), post.sent_at, self._pace
            ):
                async with self._pace.request():
                    await channel.get_partial_message(message_id).delete()


def _pings(server: Server) -> discord.AllowedMentions:
    everyone = server.role_id == server.id
    roles = [discord.Object(server.role_id)] if server.role_id and not everyone else False
    return discord.AllowedMentions(everyone=everyone, users=False, roles=roles, replied_user=False)
