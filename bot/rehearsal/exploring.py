"""Pressing each kind of control that a scene leads to."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from discord import ComponentType
from simcord.backend.models import Message

from bot.rehearsal.club import BOARD_ID, Club, Member
from bot.rehearsal.samples import action_of, shape_of
from bot.rehearsal.scenes import Scene
from cogs.kit.navigation import LINK_MENU


class _Click(NamedTuple):
    shape: str
    message: Message
    data: dict[str, Any]


class _Step(NamedTuple):
    scene: Scene
    path: tuple[str, ...]  # the shapes of the clicks since the scene, ending with this one's
    member: Member
    click: _Click


async def explore(club: Club, scenes: Sequence[Scene]) -> set[str]:
    """Press each kind of control once, the nearest to a scene first. Return those that led to nothing new."""
    met, useful, used_boards = club.controls_met, set[str](), set[str]()
    waiting, met_before = deque[_Step](), set(met)

    def add_steps(scene: Scene, path: tuple[str, ...], member: Member, shown: list[Message]) -> None:
        for click in _clicks(member, shown):
            if click.shape not in met:
                met.add(click.shape)
                waiting.append(_Step(scene, (*path, click.shape), member, click))

    for scene in scenes:
        add_steps(scene, (), *await scene())
    while waiting:
        scene, path, member, click = waiting.popleft()
        kinds = len(club.samples)
        board = BOARD_ID.search(str(click.data))
        if board and board[0] in used_boards:  # one press outdates all of a board's buttons
            member, shown = await _retrace(scene, path)
        else:
            used_boards.update([board[0]] if board else [])
            shown = await _press(member, click)
        if len(club.samples) > kinds:
            useful.update(path)
        add_steps(scene, path, member, shown)
    return met - met_before - useful


async def _retrace(scene: Scene, path: Sequence[str]) -> tuple[Member, list[Message]]:
    member, shown = await scene()
    for shape in path:
        click = next((each for each in _clicks(member, shown) if each.shape == shape), None)
        shown = await _press(member, click) if click else []
    return member, shown


async def _press(member: Member, click: _Click) -> list[Message]:
    return await member.click(click.message, click.data, re.sub(r":+( |$)", r"\1", click.shape))


def _clicks(member: Member, shown: list[Message]) -> Iterator[_Click]:
    for message in (each for each in shown if each.visible_to(member.actor.id)):
        for control in (each for row in message.components for each in row["components"]):
            if control.get("disabled") or not (custom_id := control.get("custom_id")):
                continue
            data = {"custom_id": custom_id, "component_type": control["type"]}
            options = control.get("options", [])
            if action_of(custom_id) == LINK_MENU:
                for option in reversed(options):  # of links that are alike, the last is least like this page
                    link = option["value"]
                    yield _Click(f"{shape_of(link)} from a menu", message, data | {"values": [link]})
            elif options:  # the one that is chosen already, or the member might end up in another language
                option = next((each for each in options if each.get("default")), options[0])
                yield _Click(shape_of(custom_id), message, data | {"values": [option["value"]]})
            elif control["type"] == ComponentType.button.value:
                yield _Click(shape_of(custom_id), message, data)
