"""A message that the bot has made, kept so that it can be sent somewhere else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from discord import ComponentType

from cogs.kit.navigation import LINK_MENU
from cogs.kit.screen import Control, Upload

Json = dict[str, Any]


@dataclass(frozen=True)
class Sample:
    name: str  # the command or the control that led to it
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    rows: list[Json] = field(default_factory=list)  # as Discord takes them
    files: list[Upload] = field(default_factory=list)

    @property
    def controls(self) -> list[Control]:
        return [control for row in self.rows for control in row["components"]]

    def button_ids(self) -> Iterator[str]:
        """Yield the id of each control, or for a menu of links, of each link."""
        for control in self.controls:
            if action_of(control.get("custom_id", "")) == LINK_MENU:
                yield from (option["value"] for option in control["options"])
            elif "custom_id" in control:
                yield control["custom_id"]

    def harmless_in(self, channel_id: int) -> "Sample":
        """Return a copy that nobody can click, since a running bot would act on its ids."""
        rows = [
            {"type": row["type"], "components": [_disabled(each, channel_id) for each in row["components"]]}
            for row in self.rows
        ]
        return replace(self, rows=rows)


def action_of(custom_id: str) -> str:
    return custom_id.partition(":")[0]


def shape_of(custom_id: str) -> str:
    """Return an id without its numbers, dates and cards, which is the same in every game."""
    return ":".join(part if re.fullmatch(r"[a-z_-]+", part) else "" for part in custom_id.split(":"))


def _disabled(control: Control, channel_id: int) -> Control:
    """Discord may refuse a default that it does not know, so a made-up one is swapped or dropped."""
    kept = {key: value for key, value in control.items() if key not in ("id", "default_values")}
    if control.get("default_values") and control["type"] == ComponentType.channel_select.value:
        kept["default_values"] = [{"id": str(channel_id), "type": "channel"}]
    return kept | {"disabled": True}
