"""The job that sends a server's post, once a day. After any crash, the ledger says when to look first."""

from contextlib import suppress
from functools import partial

import discord

from bastion.core.refusals import Refusal
from bastion.features.posts.commands import (
    begin_post,
    finish_post,
    list_unanswered_posts,
    note_failure,
    note_never_arrived,
    plan_next_post,
    see_due_post,
)
from bastion.features.posts.views import KIND, DailyPost, DuePost, Post
from bastion.features.servers.commands.membership import note_role_gone, note_server_missing
from bastion.features.servers.views import Cause
from bastion.services.jobs import FIRST_RETRY, Job
from bastion.words import ENGLISH, speaking
from cogs.kit.cog import Kit
from cogs.kit.outgoing import Gone, NoAccess
from cogs.kit.public_messages import LATEST_ARRIVAL
from cogs.posts.drawing import PostDrawer
from cogs.posts.failures import failure_of
from cogs.servers.channels import ChannelRefuses, Postable, find_post, open_channel
from cogs.servers.problems import failure_words

_UNKNOWN_GUILD, _NO_ACCESS = 10004, 50001
_REFUSALS = (ChannelRefuses, NoAccess, Gone)
_LONGEST_WAIT = 3600


class _Unavailable(NoAccess):
    """Raised in a server's outage, which neither pauses its posts nor counts against health."""


class Delivery:
    def __init__(self, kit: Kit, drawer: PostDrawer) -> None:
        self._kit, self._drawer = kit, drawer
        self._request, self._do = kit.outgoing.request, kit.as_the_bot

    async def post(self, job: Job) -> int | None:
        try:
            if owed := await self._do(see_due_post(job.server_id)):
                await self._deliver(owed)
        except Exception as error:
            self._kit.messages.outcomes[KIND, "failed"] += 1
            failure = failure_of(error)
            was_refused = isinstance(error, _REFUSALS) and not isinstance(error, _Unavailable)
            with suppress(Refusal):
                await self._do(note_failure(job.server_id, failure, was_refused=was_refused))
            if not was_refused:
                raise
            # The waits go on doubling, so that it takes most of an hour of refusals to pause posting.
            wait = min(FIRST_RETRY << min(job.tries, 10), _LONGEST_WAIT)
            with speaking(ENGLISH):
                raise NoAccess(failure_words(failure), seconds=wait) from error
        next_at = await self._do(plan_next_post(job.server_id))
        looks = [await self._look_for(post) for post in await self._do(list_unanswered_posts(job.server_id))]
        return min(filter(None, (next_at, *looks)), default=None)

    async def _deliver(self, owed: DuePost) -> None:
        server, earlier = owed.server, owed.earlier
        if (guild := await self._guild(server.id)) is None:
            await self._do(note_server_missing(server.id))
            return
        channel = await self._open(guild, server.channel_id)
        if earlier and (earlier.is_void or earlier.channel_id != channel.id):
            await self._withdraw(guild, earlier)
        elif earlier and await self._find(channel, earlier):
            return
        for role_id in (server.role_id, server.champion_role_id):
            if role_id and guild.get_role(role_id) is None:  # deleted while the bot was down
                await self._do(note_role_gone(server.id, role_id))
        await self._do(begin_post(owed))
        if post := await self._drawer.read(server.id, owed.day, is_new=True):
            message = await self._send(channel, post)
            self._kit.messages.outcomes[KIND, "sent"] += 1
            edit_at = (
                self._now() if earlier else post.changes_at
            )  # the nonce may have returned an earlier try
            await self._do(finish_post(server.id, owed.day, message.id, edit_at))

    async def _send(self, channel: Postable, post: DailyPost) -> discord.Message:
        drawing = self._drawer.draw(post, with_picture=True)
        try:
            return await self._request(
                lambda: channel.send(
                    **self._kit.replies.parts(drawing.screen),
                    files=drawing.screen.files(),
                    allowed_mentions=drawing.pings or discord.AllowedMentions.none(),
                    # Covers a try that is still on its way, even from a process that has been killed.
                    nonce=f"{channel.id:x}{post.day:%y%m%d}{post.edition % 1000}",
                )
            )
        except NoAccess as error:
            if error.code == _NO_ACCESS and channel.type is discord.ChannelType.private_thread:
                raise ChannelRefuses(Cause.NOT_IN_THREAD, channel_id=channel.id) from None
            raise

    async def _find(self, channel: Postable, post: Post) -> bool:
        """Look for a post whose answer was lost. If it has arrived, note it and have it redrawn."""
        if found := await find_post(self._kit.outgoing, channel, post.day, post.sent_at):
            await self._do(finish_post(post.server_id, post.day, found, edit_at=self._now()))
        return found is not None

    async def _look_for(self, post: Post) -> int | None:
        """Look for a post that is no longer owed, since it may name someone. Return when to look again."""
        guild, lost_at = (
            self._kit.client.get_guild(post.server_id),
            int(post.sent_at.timestamp()) + LATEST_ARRIVAL,
        )
        with suppress(*_REFUSALS):  # it is looked for again after the next post
            if guild and not await self._find(await self._open(guild, post.channel_id), post):
                if self._now() < lost_at:
                    return lost_at
                await self._do(note_never_arrived(post))
        return None

    async def _guild(self, server_id: int) -> discord.Guild | None:
        """Return the server, or None if Discord itself says that the bot was removed while it was down."""
        guild = self._kit.client.get_guild(server_id)
        if guild and not guild.unavailable:
            return guild
        try:
            await self._request(lambda: self._kit.client.fetch_guild(server_id, with_counts=False))
        except Gone as error:
            if error.code == _UNKNOWN_GUILD:
                return None
            raise
        raise _Unavailable("the server is unavailable")

    async def _open(self, guild: discord.Guild, channel_id: int) -> Postable:
        opening = partial(open_channel, guild, channel_id)
        return await (opening() if guild.get_channel_or_thread(channel_id) else self._request(opening))

    async def _withdraw(self, guild: discord.Guild, post: Post) -> None:
        """Delete a post that another is about to replace, since a day has only one."""
        with suppress(*_REFUSALS):
            channel = await self._open(guild, post.channel_id)
            message_id = post.message_id or await find_post(
                self._kit.outgoing, channel, post.day, post.sent_at
            )
            if message_id:
                await self._request(channel.get_partial_message(message_id).delete)

    def _now(self) -> int:
        return int(self._kit.clock().timestamp())
