"""Links out of Discord."""

import re
from urllib.parse import urlsplit

from discord import ButtonStyle, ComponentType

from cogs.kit.screen import Control

_LONGEST_BUTTON_URL = 512
_DOTTED_HOST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+|\d+(?:\.\d+){3}")


def link_button(label: str, url: str) -> Control | None:
    """Return None where Discord would refuse the whole message, as for a host with no dot."""
    if len(url) > _LONGEST_BUTTON_URL or not _DOTTED_HOST.fullmatch(urlsplit(url).hostname or ""):
        return None
    return {"type": ComponentType.button.value, "style": ButtonStyle.link.value, "label": label, "url": url}


def link_text(url: str) -> str:
    """Wrap an address in brackets, which keep markdown out of it and stop Discord's preview."""
    return f"<{url}>"
