"""Discord's limits on text. Each text is fitted last, as it is sent, so nothing can lengthen it again."""

import re
from typing import Any

CONTENT, TITLE, DESCRIPTION, ALT_TEXT = 2000, 256, 4096, 1024
_BUTTON_LABEL, _OPTION_TEXT, _PLACEHOLDER = 80, 100, 150
_HALF_A_TAG = re.compile(r"(<[@#/t][^\s>]*|\\+)$")


def length(text: str) -> int:
    """Count UTF-16 units, of which an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fit(text: str, most: int) -> str:
    """Shorten text that is too long, and end it with an ellipsis."""
    if 2 * len(text) <= most or length(text) <= most:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    return _HALF_A_TAG.sub("", kept) + "…"


def fit_control(control: dict[str, Any]) -> dict[str, Any]:
    fitted = _fit_fields(control, label=_BUTTON_LABEL, placeholder=_PLACEHOLDER)
    if "options" in control:
        fitted["options"] = [
            _fit_fields(each, label=_OPTION_TEXT, description=_OPTION_TEXT) for each in control["options"]
        ]
    return fitted


def _fit_fields(fields: dict[str, Any], **limits: int) -> dict[str, Any]:
    return fields | {name: fit(fields[name], most) for name, most in limits.items() if fields.get(name)}
