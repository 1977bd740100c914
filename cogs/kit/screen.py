"""A message before it is sent: words, a picture and rows of controls."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import IO, Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType

from cogs.kit import message_limits
from cogs.kit.message_limits import fit

Control = dict[str, Any]  # in the form that Discord takes

MENU_LENGTH = 25
_WORDS_A_ROW = 3
GREEN, GOLD, RED = 0x1F7A4D, 0xF1C40F, 0xC0392B
_BUTTON_LABEL, _OPTION_TEXT, _PLACEHOLDER = 80, 100, 150  # Discord's limits


class Upload(NamedTuple):
    content: bytes | IO[bytes]
    name: str
    description: str | None = None

    @property
    def alt_text(self) -> str | None:
        return self.description and fit(self.description, message_limits.ALT_TEXT)

    def open(self) -> discord.File:
        """Make a new File, since each can be sent only once."""
        file: Any = io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content
        file.seek(0)
        return discord.File(file, self.name, description=self.alt_text)


@dataclass(frozen=True, slots=True, kw_only=True)
class Screen:
    content: str | None = None  # above the embed
    title: str | None = None
    text: str | None = None
    picture: Upload | None = None
    download: Upload | None = None
    colour: int = GREEN
    rows: Sequence[Sequence[Control]] = ()
    private: bool = True  # so it never takes the place of a message that others can see

    def files(self) -> list[discord.File]:
        return [upload.open() for upload in (self.picture, self.download) if upload]

    def embeds(self) -> list[discord.Embed]:
        if not (self.title or self.text or self.picture):
            return []
        embed: dict[str, Any] = {
            "title": self.title and fit(self.title, message_limits.TITLE),
            "color": self.colour,
        }
        if self.text:
            embed["description"] = fit(legible(self.text), message_limits.DESCRIPTION)
        if self.picture:  # `set_image` has no way to give alt text, and the attachment's is not copied
            embed["image"] = {
                "url": f"attachment://{self.picture.name}",
                "description": self.picture.alt_text,
            }
        return [discord.Embed.from_dict(embed)]

    def view(self) -> discord.ui.View:
        return _Rows(self.rows)


class _Rows(discord.ui.View):
    """discord.py sends these controls and then forgets them. Clicks are routed by their ids alone."""

    def __init__(self, rows: Sequence[Sequence[Control]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": ComponentType.action_row.value, "components": row} for row in self._rows if row]


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Control:
    return {
        "type": ComponentType.button.value,
        "label": _button_label(label),
        "custom_id": custom_id,
        "style": style.value,
        "disabled": not enabled,
    }


def option(label: str, value: str, description: str | None = None, *, chosen: bool = False) -> Control:
    extras = {"description": fit(description, _OPTION_TEXT)} if description else {}
    return {"label": fit(legible(label), _OPTION_TEXT), "value": value, "default": chosen, **extras}


def menu(placeholder: str, custom_id: str, options: Sequence[Control]) -> Control:
    """Make a menu. With no options it is a disabled placeholder, so that the rows below stay put."""
    return {
        "type": ComponentType.string_select.value,
        "placeholder": fit(placeholder, _PLACEHOLDER),
        "custom_id": custom_id,
        "options": list(options) or [option(placeholder, "none")],
        "disabled": not options,
    }


def in_rows(buttons: Sequence[Control]) -> list[list[Control]]:
    """Break buttons into rows that fit a phone."""
    return [list(buttons[at : at + _WORDS_A_ROW]) for at in range(0, len(buttons), _WORDS_A_ROW)]


def member_menu(placeholder: str, custom_id: str) -> Control:
    placeholder = fit(placeholder, _PLACEHOLDER)
    return {"type": ComponentType.user_select.value, "placeholder": placeholder, "custom_id": custom_id}


@lru_cache(maxsize=512)
def _button_label(label: str) -> str:
    return fit(legible(label).replace("♥", "♥\ufe0e"), _BUTTON_LABEL)  # an emoji heart would widen the row


def as_content(text: str) -> str:
    """Make text ready to be a message's content. Nothing may be added to it afterwards."""
    return fit(legible(text), message_limits.CONTENT)


def legible(text: str) -> str:
    """Show suits as plain text. As emoji, black ones vanish on grey, and ♦ is red beside a blue card."""
    return text.replace("\ufe0e", "").replace("♠", "♠\ufe0e").replace("♣", "♣\ufe0e").replace("♦", "♦\ufe0e")
