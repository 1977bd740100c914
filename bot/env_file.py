"""Reading and changing a .env file, as editors and shells really save it."""

import io
import logging
import os
import re
import stat
import tempfile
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
    lines = io.StringIO(plain(text), newline=None)
    # A line at a time, so that an open quote cannot swallow the next setting.
    for number, line in enumerate(lines, 1):
        name, value = _read_line(line, f"Line {number} of {path}")
        if value and values.setdefault(name, value) != value:
            raise Misconfigured(f"Line {number} of {path} sets {name} a second time. Keep only one.")
    return values


def plain(text: str) -> str:
    """Remove the invisible marks and fancy quotes that come with copied text."""
    return _INVISIBLE.sub("", text).translate(_LOOKALIKES)


def save_setting(path: Path, name: str, value: str) -> None:
    """Set a value that needs no quotes, keep every other byte, and leave the file to its owner alone."""
    try:
        before = path.read_bytes() if path.exists() else b""
        encoding = webencodings.decode(before, "utf-8")[1].codec_info.name
        errors = "surrogateescape" if encoding == "utf-8" else "surrogatepass"
        text = _with_setting(before.decode(encoding, errors), name, value)
        _replace_privately(path.resolve(), text.encode(encoding, errors))
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is cut short"
        raise Misconfigured(f"Cannot write {path}: {reason}. Fix that, or start in another folder.") from None


def anyone_can_read(path: Path) -> bool:
    return os.name == "posix" and path.is_file() and bool(path.stat().st_mode & stat.S_IROTH)


def make_private(path: Path) -> None:
    try:
        path.chmod(0o600)
    except OSError as error:
        raise Misconfigured(f"Cannot change who may read {path}: {error.strerror}.") from None


def _with_setting(text: str, name: str, value: str) -> str:
    lines, is_set = list(io.StringIO(text, newline="")), False
    for index, line in enumerate(lines):
        if re.match(rf"""(?i)\s*(?:export\s+)?'?{name}'?\s*=""", plain(line)):
            lines[index], is_set = line.partition("=")[0] + "=" + value + _comment_and_ending(line), True
    if is_set:
        return "".join(lines)
    newline = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    is_mid_line = plain(text) and not text.endswith(("\r", "\n"))
    return f"{text}{newline if is_mid_line else ''}{name}={value}{newline}"


def _comment_and_ending(line: str) -> str:
    return found[0] if (found := re.search(r"(?:[ \t]+#[^\r\n]*)?[\r\n]*\Z", line)) else ""


def _replace_privately(path: Path, content: bytes) -> None:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".env.")  # for its owner only, from the start
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if os.name == "posix" and os.geteuid() == 0 and path.exists():  # or the bot's user could not read it
            os.chown(draft, path.stat().st_uid, path.stat().st_gid)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
