"""Reading a .env file as editors and shells really save it."""

import io
import logging
import re
from pathlib import Path

import webencodings  # type: ignore[import-untyped]
from dotenv import dotenv_values

from bot.problems import Misconfigured

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_INVISIBLE = re.compile("[\0\x1a\u200b\u2060\ufeff]")
_GARBLED = re.compile("[\x01-\x08\x0e-\x1f\ufffd]")  # harmless in a comment, and refused in a value
# Word processors and web pages put these in place of plain spaces and quotes.
_LOOKALIKES = str.maketrans("\u00a0“”", ' ""')

logging.getLogger("dotenv").setLevel(logging.ERROR)  # it would call every bad line the first


def read_env_file(path: Path) -> dict[str, str]:
    """Read the values that are not blank, by upper-case name. Errors quote no line: it may be secret."""
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8")
    except (FileNotFoundError, IsADirectoryError):  # .env is also a popular name for a virtual environment
        return {}
    except OSError as error:
        raise Misconfigured(f"Cannot read {path}: {error.strerror}.") from None
    values: dict[str, str] = {}
    lines = io.StringIO(_INVISIBLE.sub("", text).translate(_LOOKALIKES), newline=None)
    # A line at a time, so that an open quote cannot swallow the next setting.
    for number, line in enumerate(lines, 1):
        name, value = _read_line(line, f"Line {number} of {path}")
        if value and values.setdefault(name, value) != value:
            raise Misconfigured(f"Line {number} of {path} sets {name} a second time. Keep only one.")
    return values


def _read_line(line: str, where: str) -> tuple[str, str]:
    if not line.strip() or line.lstrip().startswith("#"):
        return "", ""
    if re.match(r"""[^=]*=\s*["']""", line):
        line = line.replace("\\", "\\\\")  # or "C:\new" would hold a line break
    name, value = next(iter(dotenv_values(stream=io.StringIO(line), interpolate=False).items()), ("", None))
    if value is None or not _NAME.fullmatch(name):
        raise Misconfigured(
            f"{where} is not NAME=value. Look for a missing name or =, or a quote that is not closed, "
            "and save the file as plain text in UTF-8."
        )
    if _GARBLED.search(value):
        raise Misconfigured(f"{where} is not in UTF-8. Save the file again as UTF-8.")
    return name.upper(), value.strip()
