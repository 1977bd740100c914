"""A simulated server in one language, whose made-up members use the real bot."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from typing import Any

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend.models import Message
from simcord.backend.serializers import guild_create_payload

import bastion
from bastion.core.commands.moves import Peek
from bastion.core.player import Player
from bastion.core.views import BoardId
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bot.client import BastionBot
from bot.rehearsal.samples import Sample, action_of, shape_of
from cogs.kit.screen import Upload

BOARD_ID = re.compile(r":(\d+)\.\d+")
_NAMES = ("Cleo", "Dev", "Inês", "Kofi", "Мара", "Jörg_*", "Zoë 🌻", "Sam", "Noor", "Yuki", "Léa")


class Club:
    """Keeps one sample of each kind of message that the bot sends to it."""

    def __init__(self, env: simcord.Env, bot: BastionBot, language: str, stop: asyncio.Event) -> None:
        self.env, self.bot, self.language, self._stop = env, bot, language, stop
        self.guild, self.channel = _add_bot_to_a_new_server(env, language)
        self.samples: list[Sample] = []
        self.controls_met: set[str] = set()  # by shape
        self._actions_by_kind: dict[object, set[str]] = {}
        self._admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self._names = cycle(_NAMES)
        self._member_ids: set[int] = set()
        self._seen: dict[int, object] = {}

    def join(self, *, is_admin: bool = False) -> "Member":
        user = self.env.create_user(f"player{len(self._member_ids)}", global_name=next(self._names))
        self._member_ids.add(user.id)
        return Member(self, self.guild.add_member(user, roles=[self._admins] if is_admin else []))

    def look(self, cause: str) -> list[Message]:
        """Return the messages that are new or changed since the last look, and keep those of a new kind."""
        if self._stop.is_set():  # between steps, since the simulator may not survive being cancelled in one
            raise SystemExit(130)
        backend, changed = self.env.backend, []
        places = [self.channel.id, *(thread.id for thread in self.channel.threads)]
        places += [backend.dm_channels[each] for each in self._member_ids & backend.dm_channels.keys()]
        for message in (each for place in places for each in backend.messages.get(place, {}).values()):
            state = message.content, message.embeds, message.components
            if self._seen.get(message.id) != state and not message.system_metadata:
                self._seen[message.id] = state
                changed.append(message)
                self._keep_if_new(self.sample_of(message, cause))
        return changed

    def _keep_if_new(self, sample: Sample) -> None:
        """Keep the first of a kind, and any later one that has a control which its kind has not shown."""
        kind = _kind_of(sample)
        actions = {
            action_of(each.get("custom_id", "")) for each in sample.controls if not each.get("disabled")
        }
        if kind not in self._actions_by_kind or actions - self._actions_by_kind[kind]:
            self._actions_by_kind.setdefault(kind, set()).update(actions)
            self.samples.append(sample)

    def sample_of(self, message: Message, name: str = "") -> Sample:
        files = [
            Upload(self.env.backend.cdn.get(each["url"]) or b"", each["filename"], each["description"])
            for each in message.attachments
        ]
        return Sample(name, message.content, message.embeds, message.components, files)


def _add_bot_to_a_new_server(
    env: simcord.Env, language: str
) -> tuple[simcord.GuildHandle, simcord.ChannelHandle]:
    """SimCord would announce the server before it had a system channel, where the bot says hello."""
    backend = env.backend
    listening, backend.subscribers = backend.subscribers, []
    guild = env.create_guild("Rehearsal", preferred_locale=language)
    channel = guild.create_text_channel("solitaire")
    backend.get_guild(guild.id).system_channel_id = channel.id
    backend.subscribers = listening
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.get_guild(guild.id)))
    return guild, channel


def _kind_of(sample: Sample) -> object:
    """Tell kinds apart by their parts, their heading without its details, and the page that is chosen."""
    if not (sample.embeds or sample.rows or sample.files):
        return "note", sample.content.count("\n") > 0
    embed = sample.embeds[0] if sample.embeds else {}
    text = embed.get("title") or sample.content or embed.get("description") or ""
    heading = re.sub(r"[\W\d]", "", re.split(r"[·.:\n]", re.sub(r"^\*\*.*?\*\*\n", "", text))[0])
    files = tuple(re.sub(r"[^a-z.].*\.", ".", upload.name) for upload in sample.files)
    button_ids = set(sample.button_ids())
    options = (option for control in sample.controls for option in control.get("options", ()))
    pages = [
        shape_of(each["value"]) for each in options if each.get("default") and each["value"] in button_ids
    ]
    return (
        bool(sample.content),
        len(sample.embeds),
        heading,
        files,
        *(page.partition("::")[0] for page in pages),
    )


@dataclass(frozen=True)
class Member:
    club: Club
    actor: simcord.MemberActor

    async def slash(self, command: str, **options: object) -> list[Message]:
        await self.actor.slash(self.club.channel, command, **options)
        return self.club.look(f"/{command}")

    async def click(self, message: Message, data: dict[str, Any], name: str) -> list[Message]:
        """SimCord's own verb would refuse a control that has since left the message."""
        await _component_interaction(self.actor, message, data)
        return self.club.look(name)

    async def press(self, shown: list[Message], pattern: str) -> list[Message]:
        """Press the first button whose id starts with a match. With none, what is shown stays."""
        for message in shown:
            for custom_id in self.club.sample_of(message).button_ids():
                if re.match(pattern, custom_id):
                    data = {"custom_id": custom_id, "component_type": discord.ComponentType.button.value}
                    return await self.click(message, data, action_of(custom_id))
        return shown

    async def position(self, shown: Sequence[Message]) -> Position:
        game_id = next(int(found[1]) for each in shown if (found := BOARD_ID.search(str(each.components))))
        player = Player(self.actor.id, self.club.guild.id)
        return (await self.club.bot.kit.door.do(player, Peek(BoardId(game_id)))).position

    async def type_moves(self, moves: Sequence[Move]) -> list[Message]:
        return await self.slash("move", moves=" ".join(map(str, moves)))

    async def solve(self, shown: Sequence[Message]) -> list[Message]:
        """Win the puzzle that is shown."""
        return await self.type_moves(shortest_win(await self.position(shown)) or ())

    async def miss(self, shown: Sequence[Message]) -> list[Message]:
        return await self.type_moves([worst_move(await self.position(shown))])


@cache
def shortest_win(position: Position) -> Sequence[Move] | None:
    solution = bastion.solve(position, "shortest")
    return solution.moves if solution.verdict == "winnable" else None


@cache
def worst_move(position: Position) -> Move:
    def cost(move: Move) -> float:
        line = shortest_win(position.play(move))
        return float("inf") if line is None else len(line)

    return max((move for move in position.legal_moves() if not move.goes_home), key=cost)
