"""The pieces that scenes and panels are made of. page/protocol.d.ts describes each field."""

import re
from base64 import b64encode
from collections.abc import Iterable

Json = dict[str, object]

_MARKDOWN = re.compile(r"\*\*|`|\|\||^#+ |^-# |\ufe0e")


def present(**parts: object) -> Json:
    return {name: value for name, value in parts.items() if value is not None}


def action(do: str, **values: object) -> Json:
    return {"do": do, **values}


def button(label: str, does: Json | None, *, enabled: bool = True, **looks: object) -> Json:
    return present(label=label, action=does, disabled=None if enabled else True, **looks)


def choice(label: str, does: Json, is_chosen: bool) -> Json:
    return button(label, does, style="choice", on=is_chosen)


def group(label: str | None, *buttons: Json, field: Json | None = None) -> Json:
    return present(label=label, buttons=buttons, field=field)


def panel(title: str, lines: Iterable[str | None], *groups: Json) -> Json:
    filled = [each for each in groups if each["buttons"] or "field" in each]
    return {"title": plain(title), "lines": plain_lines(lines), "groups": filled}


def picture(image: bytes, alt: str) -> Json:
    """Return a PNG or a GIF as a panel's picture."""
    kind = "gif" if image.startswith(b"GIF") else "png"
    return {"src": f"data:image/{kind};base64,{b64encode(image).decode()}", "alt": plain(alt)}


def plain(sentence: str) -> str:
    """The phrases that the table shares with the chat carry Discord's markdown."""
    return _MARKDOWN.sub("", sentence)


def plain_lines(lines: Iterable[str | None]) -> list[str]:
    return [plain(part) for line in lines if line for part in line.split("\n")]
