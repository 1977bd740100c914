"""The thread under a post: the job that opens it, and its batches of finishers."""

from functools import partial

import discord

from bastion.features.posts.commands import note_failure, note_thread_opened, see_batch, see_thread_owed
from bastion.services.jobs import Job
from bastion.services.messages import MessageKey
from bastion.words import _, speaking
from bastion.words.days import day_name
from cogs.kit.cog import Kit
from cogs.kit.outgoing import Gone, NoAccess, NotSent
from cogs.kit.public_messages import Drawing
from cogs.posts.failures import failure_of
from cogs.posts.finishers import batch_screen
from cogs.servers.channels import bar_to_threads
from cogs.servers.member_refresh import MemberRefresh

_ALREADY_OPEN = 160004


class Threads:
    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        self._kit, self._member_refresh, self._do = kit, member_refresh, kit.as_the_bot

    async def open(self, job: Job) -> None:
        if (owed := await self._do(see_thread_owed(job.server_id))) is None:
            return
        guild = self._kit.client.get_guild(job.server_id)
        channel = guild and guild.get_channel(owed.server.channel_id)
        if not (guild and isinstance(channel, discord.TextChannel)) or bar_to_threads(guild, channel.id):
            raise NoAccess("the channel takes no thread")  # /setup says why
        with speaking(self._kit.language_of(owed.server)):
            name = _("Daily Bastion · {day}", day=day_name(owed.day))
        post = channel.get_partial_message(owed.message_id)
        try:
            await self._kit.outgoing.request(
                lambda: post.create_thread(name=name, auto_archive_duration=1440)
            )
        except Gone:
            return
        except NotSent as error:
            if error.code != _ALREADY_OPEN:
                await self._do(note_failure(job.server_id, failure_of(error), was_refused=False))
                raise
        await self._do(note_thread_opened(owed))

    async def draw_batch(self, key: MessageKey) -> Drawing:
        finishers = await self._member_refresh.before_showing(
            key.server_id,
            partial(self._do, see_batch(key)),
            lambda batch: [each.player_id for each in batch.named],
        )
        with speaking(await self._kit.server_language(key.server_id)):
            return Drawing(batch_screen(finishers), is_worth_sending=bool(finishers.total))
