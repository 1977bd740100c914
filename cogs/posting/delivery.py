"""One server's post: sending it once, and editing it."""

from contextlib import nullcontext, suppress

import discord

from bastion.play.calendar import ONE_DAY, Daily
from bastion.play.schedule import Post, Server
from cogs.kit.cog import Kit
from cogs.posting.channels import ChannelRefuses, Postable, find_post, open_channel
from cogs.posting.pace import Pace
from cogs.screens.daily_post import Recap, daily_post, daily_words, play_id
from cogs.screens.setup import role_mention

_TOP = 3
_RECAPPED = 20
_UNKNOWN_GUILD = 10004


class Delivery:
    def __init__(self, kit: Kit, pace: Pace) -> None:
        self._client, self._services, self._replies = kit.client, kit.services, kit.replies
        self._schedule, self._pace = kit.services.schedule, pace

    async def post(self, server_id: int) -> None:
        """Safe to run again after a crash at any point: the ledger says when to look before sending."""
        server = await self._schedule.server(server_id)
        now = self._services.clock()
        if server is None or server.paused or now < server.post_time(now.date()):
            return
        if (guild := await self._guild(server_id)) is None:
            await self._schedule.forget(server_id)
            return
        daily = await self._services.calendar.daily(now.date())
        earlier = await self._schedule.post(server_id, daily.day)
        if earlier and earlier.message_id and earlier.channel_id == server.channel_id:
            return
        channel = await self._open(guild, server.channel_id)
        if earlier and earlier.channel_id != channel.id:
            await self._withdraw(guild, earlier, daily)
        elif earlier and (found := await find_post(channel, play_id(daily), earlier.sent_at, self._pace)):
            await self._schedule.finish_post(server_id, daily.day, found)
            return
        await self._schedule.begin_post(server, daily.day)
        screen = daily_post(daily, await self._words(server, daily))
        async with self._pace.request():
            message = await channel.send(
                **self._replies.parts(screen),
                files=screen.files(),
                allowed_mentions=_pings(server),
                # Covers the library's own retries, and a request that outlives the process that sent it.
                nonce=f"{channel.id:x}-{daily.day:%y%m%d}",
            )
        await self._schedule.finish_post(server_id, daily.day, message.id)

    async def edit(self, post: Post) -> None:
        # Cleared first, so that news which arrives during the edit marks it again.
        await self._schedule.set_outdated(post, False)
        server = await self._schedule.server(post.server_id) or Server(post.server_id, post.channel_id)
        words = await self._words(server, await self._services.calendar.daily(post.day))
        try:
            async with self._pace.request():
                await self._message(post.channel_id, post.message_id or 0).edit(content=words)
        except BaseException as error:
            if not is_refusal(error):
                await self._schedule.set_outdated(post, True)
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

    async def _withdraw(self, guild: discord.Guild, post: Post, daily: Daily) -> None:
        """The admin has chosen another channel, and the day's one post moves there."""
        with suppress(ChannelRefuses, discord.NotFound, discord.Forbidden):
            channel = await self._open(guild, post.channel_id)
            if message_id := post.message_id or await find_post(
                channel, play_id(daily), post.sent_at, self._pace
            ):
                async with self._pace.request():
                    await self._message(channel.id, message_id).delete()

    async def _words(self, server: Server, daily: Daily) -> str:
        rankings, yesterday, recap = self._services.rankings, daily.day - ONE_DAY, None
        if await rankings.players(server.id, yesterday):
            recap = Recap(
                await self._services.calendar.daily(yesterday),
                await rankings.top(server.id, yesterday, _RECAPPED),
                await rankings.server_streak(server.id, yesterday),
            )
        players, top = (
            await rankings.players(server.id, daily.day),
            await rankings.top(server.id, daily.day, _TOP),
        )
        return daily_words(daily, players, top, recap, role_mention(server))

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)


def is_refusal(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)


def _pings(server: Server) -> discord.AllowedMentions:
    everyone = server.role_id == server.id
    roles = [discord.Object(server.role_id)] if server.role_id and not everyone else False
    return discord.AllowedMentions(everyone=everyone, users=False, roles=roles, replied_user=False)
