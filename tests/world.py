"""The real bot in SimCord, and players who see only what Discord would show them."""

import asyncio
import contextvars
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from functools import cache

import discord
import simcord

import bastion
from bastion.words.moves import move_words
from cogs.kit.job_runner import TICK_SECONDS
from tests.workers import BotThatProvesNoPar

START = datetime(2026, 1, 1, tzinfo=UTC)  # where SimCord's clock starts
FIRST_DAY = START.date()
FIRST_SERVER_ID = 1456074443980800014

# SimCord notices that a long-lived task has gone idle only by polling. At its 50 ms, tests mostly sleep.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now


def plain(text):
    """Without variation selectors, and with command mentions as they are shown."""
    return re.sub(r"<(/\w+):\d+>", r"\1", (text or "").replace("\ufe0e", ""))


@cache
def solution(deal, game="bastion", effort="short"):
    return bastion.solve(bastion.deal(deal, game), effort).moves


def winning_text(deal, game="bastion", effort="short"):
    return " ".join(map(str, solution(deal, game, effort)))


class Shown:
    """A message as it stands now."""

    def __init__(self, world, channel_id, message_id):
        self.world, self.channel_id, self.id = world, channel_id, message_id

    @property
    def stored(self):
        return self.world.env.backend.get_message(self.channel_id, self.id)

    @property
    def handle(self):
        return simcord.ResponseMessage(self.world.env, self.stored)

    @property
    def private(self):
        return self.handle.ephemeral

    @property
    def text(self):
        embeds = [f"{embed.title or ''}\n{embed.description or ''}" for embed in self.handle.embeds]
        return plain("\n".join([self.handle.content or "", *embeds])).strip()

    @property
    def embedded(self):
        return "".join(embed.description or "" for embed in self.handle.embeds)

    @property
    def controls(self):
        return [control for row in self.stored.components for control in row["components"]]

    @property
    def rows(self):
        return [[plain(each.get("label")) for each in row["components"]] for row in self.stored.components]

    @property
    def buttons(self):
        return {plain(control["label"]): control for control in self.controls if "label" in control}

    @property
    def enabled(self):
        return [label for label, control in self.buttons.items() if not control.get("disabled")]

    @property
    def menu(self):
        return next(control for control in self.controls if control["type"] != 2)

    @property
    def options(self):
        return {plain(option["label"]): option["value"] for option in self.menu["options"]}

    def menu_with(self, label):
        """The first select that has such an option, and that option's value."""
        for control in self.controls:
            for option in control.get("options", ()):
                if plain(option["label"]) == label:
                    return control, option["value"]
        raise KeyError(label)

    @property
    def attachment(self):
        (attachment,) = self.handle.attachments
        return attachment

    @property
    def file(self):
        return self.world.env.backend.cdn.get(self.attachment.url)


class Person:
    def __init__(self, world, user, channel=None, member=None):
        self.world, self.user, self.channel, self.id = world, user, channel, user.id
        self.actor, self.mention = member or user, user.mention

    async def slash(self, name, **options):
        where = [self.channel] if self.channel else []
        return self._seen(await self.actor.slash(*where, name, **options))

    async def click(self, shown, label):
        """The new message if the click made one, or else the one that was clicked."""
        result = await self.actor.click(shown.handle, custom_id=shown.buttons[label]["custom_id"])
        return self._seen(result, shown)

    async def pick(self, shown, label):
        menu, value = shown.menu_with(label) if isinstance(label, str) else (shown.menu, label)
        return self._seen(await self.actor.select(shown.handle, [value], custom_id=menu["custom_id"]), shown)

    async def forge(self, shown, custom_id, values=None):
        """A click with any id at all, which SimCord's own verbs would refuse to send."""
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        result = await simcord.actors._component_interaction(self.actor, shown.stored, data)
        return self._seen(result, shown)

    async def allow_roles(self):
        """As an admin, say yes to giving each role that is set."""
        panel = await self.slash("setup")
        for label in [each for each in panel.buttons if each.startswith("Allow ")]:
            await self.click(await self.click(panel, label), "Give this role")

    async def switch(self, *labels):
        panel = await self.slash("settings")
        for label in labels:
            await self.pick(panel, next(each for each in panel.options if f" {label}:" in each))

    async def win_daily(self, *, detours=0, day=None):
        """Plays the stored best line, after shuttling the last card out and back."""
        board = await self.slash("daily", **({"day": str(day)} if day else {}))
        if "Restart" in board.enabled:
            await self.click(board, "Restart")
        return await self.slash("move", moves=self.world.daily_line(day, detours))

    def _seen(self, result, clicked=None):
        assert result.acknowledged
        self.last_result = result
        message = result.response or (result.followups[-1] if result.followups else clicked)
        if clicked and result.followups and message.id == clicked.id:
            message = result.followups[-1]
        shown = Shown(self.world, message.channel_id, message.id)
        assert not re.search("<[@/#]", shown.embedded), "a mention in an embed can show as a bare id"
        return shown


class World:
    def __init__(self, database, **options):
        self.database, self.options = database, {"has_table": True, **options}
        self.skipped = timedelta()
        self.expects_errors = False
        self.env = None
        self.bot = self.new_bot()

    def new_bot(self):
        return BotThatProvesNoPar(self.database, shard_count=1, workers=1, clock=self.now, **self.options)

    def now(self):
        return (self.env.now() if self.env else START) + self.skipped

    @property
    def today(self):
        return self.now().date()

    @property
    def app(self):
        return self.bot.app

    def server(self, name="server"):
        return self.env.create_guild(name).create_text_channel("solitaire")

    def join(self, user, channel=None, *, admin=False):
        channel = channel or self.channel
        user = self.env.create_user(user) if isinstance(user, str) else user.user
        permissions = discord.Permissions(manage_guild=True)
        roles = [channel.guild.create_role("admins", permissions=permissions)] if admin else []
        return Person(self, user, channel, channel.guild.add_member(user, roles=roles))

    def in_dm(self, person):
        return Person(self, person.user)

    def posts(self, channel=None):
        channel = channel or self.channel
        return [
            Shown(self, channel.id, message.id)
            for message in channel.history()
            if not message.flags.ephemeral
        ]

    async def restart(self, *, down_for=timedelta()):
        await self.env.settle()
        old, self.bot = self.bot, self.new_bot()
        await old.release()
        self.skipped += down_for
        await self.env.restart_bot(self.bot)

    async def tick(self, times=1):
        await self.env.advance_time(TICK_SECONDS * times)

    async def skip(self, **duration):
        """Jump the bot's clock, then let it notice."""
        self.skipped += timedelta(**duration)
        await self.tick()

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as connection:
            return connection.execute(query, values).fetchall()

    def daily(self, day=None):
        """The day's deal number, best line and its length."""
        query = "SELECT deal, line, moves FROM dailies JOIN deals USING (deal) WHERE day = ?"
        return self.sql(query, str(day or self.today))[0]

    def daily_line(self, day=None, detours=0):
        deal, line, _ = self.daily(day)
        return " ".join(with_detours(bastion.deal(deal), line.split(), detours))


def with_detours(position, line, detours):
    """The line made longer by two moves a detour: a card goes somewhere and comes back."""
    for at, text in enumerate(line):
        if not detours:
            return line
        if not text.endswith("home"):
            for move in position.legal_moves():
                away, back = position.play(move), bastion.Move(move.card, position.place_of(move.card))
                if back in away.legal_moves() and not any(each.goes_home for each in away.legal_moves()):
                    return [*line[:at], *[str(move), str(back)] * detours, *line[at:]]
        position = position.play(text)
    raise AssertionError("the line has no room for a detour")


async def win_by_controls(person, board, deal, game="bastion"):
    position = bastion.deal(deal, game)
    for move in solution(deal, game):
        if not move.goes_home:
            if position.destinations(move.card)[0] == move.to:
                await person.click(board, move.card.label)
            else:
                await person.pick(board, move_words(position, move))
        position = position.play(move)


@asynccontextmanager
async def open_world(database, **options):
    """SimCord must be entered and left by one task, and pytest gives a fixture's two halves one each."""
    world, ready, done = World(database, **options), asyncio.Event(), asyncio.Event()

    async def run():
        running = simcord.run(world.bot, settle_timeout=60)
        world.env = running._env
        # Before the bot starts, since each of its commands takes an id, and kept databases hold these.
        while world.env.backend.snowflake() < FIRST_SERVER_ID - 1:
            pass
        world.channel = world.server()
        world.alice, world.bob = world.join("alice"), world.join("bob")
        world.admin = world.join("admin", admin=True)
        try:
            async with running:
                ready.set()
                await done.wait()
        finally:
            ready.set()
            await world.bot.release()

    task = asyncio.create_task(run(), context=contextvars.Context())
    await ready.wait()
    try:
        if not task.done():
            yield world
    finally:
        done.set()
        await task
