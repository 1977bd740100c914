"""The rehearsal, from looking at the channel to clearing it up."""

import asyncio
import re
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path

import discord

import bastion
import renderer
from bastion.words import languages
from bot import login
from bot.checklist import Checklist
from bot.problems import BadInput, Problem
from bot.rehearsal.samples import Sample
from bot.rehearsal.sending import FAILURES, Sender, describe, difference, leaving_nothing
from bot.settings import Settings
from cogs.kit.screen import Screen, Upload

Samples = Mapping[str, Sequence[Sample]]  # by language
Batch = list[tuple[str, Sample]]  # each with its language

_SCREENS_A_THREAD = 55
_FOR_THREADS = discord.Permissions(
    create_public_threads=True, send_messages_in_threads=True, manage_threads=True
)
_NOTICE = "Bastion is rehearsing here, with made-up players. It will delete all of this in a few minutes."


def read_channel_id(text: str) -> int:
    """Read a channel's id, or its mention or link."""
    link = r"https://[\w.]+/channels/\d+/(\d{1,19})(?:/\d*)?"
    if not (found := re.fullmatch(rf"<?#?(\d{{1,19}})>?|{link}", text.strip())):
        raise BadInput(
            "--channel takes a channel's id or link. Right-click the channel, and choose Copy Link."
        )
    return int(found[1] or found[2])


def rehearse(settings: Settings, channel_id: int, checklist: Checklist) -> None:
    token, step = settings.require_token(), "Channel"
    try:
        may_thread = asyncio.run(look_at_channel(token, channel_id, checklist))
        print("The rehearsal takes about two minutes. Ctrl-C stops it and cleans up.", file=sys.stderr)
        step = "Drawing"
        samples = _draw(settings)
        checklist.ok(step, f"{max(map(len, samples.values()))} kinds of screen, in {', '.join(samples)}")
        step = "Screens"
        asyncio.run(perform(token, channel_id, samples, checklist, may_thread=may_thread))
    except Problem as problem:
        checklist.fix(step, problem)


def _draw(settings: Settings) -> Samples:
    """Take the tour in an event loop of its own, since the simulator changes discord.py while it runs."""
    try:
        from bot.rehearsal.tour import take_tour
    except ModuleNotFoundError:
        raise Problem(
            'The rehearsal needs the demo extra. In the clone, run `pip install ".[demo]"`.'
        ) from None
    with tempfile.TemporaryDirectory(prefix="bastion-rehearsal-") as folder:
        return asyncio.run(take_tour(Path(folder), list(languages()), settings))


async def look_at_channel(token: str, channel_id: int, checklist: Checklist) -> bool:
    """Report the bot's permissions there. Return whether it can both use a thread and delete it."""
    async with login.without_gateway(token) as client:
        try:
            channel = await client.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden) as error:
            raise Problem(
                f"{describe(error)}. Check the id, and that the bot is in the server and may view it."
            ) from None
        if not isinstance(channel, discord.TextChannel):
            raise Problem(f"{channel_id} is not one of a server's text channels. Name one that is.")
        granted = await _permissions_in(channel, client)
    if missing := login.permission_names(login.PERMISSIONS & ~granted):
        checklist.fix("Channel", f"The bot lacks {missing} in #{channel.name}. Allow that in Edit Channel.")
    else:
        checklist.ok("Channel", f"#{channel.name}")
    if not granted.manage_threads:
        checklist.fix(
            "Threads",
            "None will be tried, since deleting one needs Manage Threads. Only the rehearsal uses that: "
            f"allow it for the bot in #{channel.name}, under Edit Channel, Permissions.",
        )
    return granted >= _FOR_THREADS


async def _permissions_in(channel: discord.TextChannel, client: discord.Client) -> discord.Permissions:
    """Work them out with no gateway. If Discord will not say, each step finds out by trying."""
    assert client.user
    with suppress(discord.NotFound, discord.Forbidden):
        channel.guild = await client.fetch_guild(channel.guild.id)
        return channel.permissions_for(await channel.guild.fetch_member(client.user.id))
    return discord.Permissions.all()


async def perform(
    token: str, channel_id: int, samples: Samples, checklist: Checklist, *, may_thread: bool
) -> None:
    async with leaving_nothing(token, channel_id, checklist) as sender:
        if not await _send_and_edit(sender, channel_id, checklist):
            return
        batches = _batches(samples)
        if not (may_thread and (places := await _open_threads(sender, channel_id, batches, checklist))):
            places, batches = [channel_id], [_each_kind_once(samples)]
        intact = sum(await asyncio.gather(*map(partial(_send_screens, sender, checklist), places, batches)))
        if intact and not sender.is_stopping:
            checklist.ok("Screens", f"sent and read back {intact} of {sum(map(len, batches))}")


def _batches(samples: Samples) -> list[Batch]:
    """Share the screens among threads, since each thread has a rate limit of its own."""
    return [
        [(language, sample) for sample in kinds[start : start + _SCREENS_A_THREAD]]
        for language, kinds in samples.items()
        for start in range(0, len(kinds), _SCREENS_A_THREAD)
    ]


def _each_kind_once(samples: Samples) -> Batch:
    """Let the languages take turns, since one channel would need ten minutes for all."""
    turns = zip(range(max(map(len, samples.values()))), cycle(samples))
    return [(language, samples[language][kind % len(samples[language])]) for kind, language in turns]


async def _send_and_edit(sender: Sender, channel_id: int, checklist: Checklist) -> bool:
    """Send a picture, replace it, and read it back. Return whether screens can be sent here at all."""
    first, second = _notice(deal=1), _notice(deal=2)
    try:
        message_id = await sender.send(first, channel_id)
        if wrong := difference(first, (await sender.read_back(channel_id, message_id)).get(message_id)):
            checklist.fix("Message", f"It {wrong}. Does the bot have Embed Links and Read Message History?")
            return False
    except FAILURES as error:
        checklist.fix("Message", f"{describe(error)}.")
        return False
    checklist.ok("Message", "sent one with a picture, and read it back")
    try:
        await sender.edit(message_id, second)
        if wrong := difference(second, (await sender.read_back(channel_id, message_id)).get(message_id)):
            checklist.fix("Edit", f"The message {wrong}.")
        else:
            checklist.ok("Edit", "gave it a new picture")
    except FAILURES as error:
        checklist.fix("Edit", f"{describe(error)}.")
    return True


def _notice(deal: int) -> Sample:
    position = bastion.deal(deal)
    picture = Upload(renderer.draw_board(position), f"deal-{deal}.png", renderer.describe(position))
    embeds = [dict(embed.to_dict()) for embed in Screen(picture=picture).embeds()]
    return Sample("notice", _NOTICE, embeds, files=[picture])


async def _open_threads(
    sender: Sender, channel_id: int, batches: list[Batch], checklist: Checklist
) -> list[int]:
    """Open a thread for each batch. Return all of them or none."""
    threads = []
    try:
        for language in (batch[0][0] for batch in batches):
            if sender.is_stopping:
                return []
            name = f"Rehearsal: {languages()[language]}"
            threads.append(await sender.open_thread(await sender.send(Sample(name, name), channel_id), name))
    except FAILURES as error:
        checklist.fix("Threads", f"{describe(error)}.")
        return []
    checklist.ok("Threads", f"opened {len(threads)}")
    return threads


async def _send_screens(sender: Sender, checklist: Checklist, place_id: int, batch: Batch) -> int:
    """Send them and read them back. Return how many came back as they were sent."""
    sent: dict[int, tuple[str, Sample]] = {}
    for language, sample in batch:
        if sender.is_stopping:
            return 0
        try:
            sent[await sender.send(sample, place_id)] = language, sample
        except FAILURES as error:
            checklist.fix("Screen", f"{sample.name}, in {language}: {describe(error)}.")
            if getattr(error, "status", None) not in (400, 413):  # the rest would fail in the same way
                return 0
    try:
        kept = await sender.read_back(place_id, min(sent, default=0))
    except FAILURES as error:
        checklist.fix("Screens", f"Cannot read them back: {describe(error)}.")
        return 0
    intact = 0
    for message_id, (language, sample) in sent.items():
        if wrong := difference(sample, kept.get(message_id)):
            checklist.fix("Screen", f"{sample.name}, in {language}, {wrong}.")
        intact += not wrong
    return intact
