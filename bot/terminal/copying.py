"""`bastion backup`, `restore` and `copy-to`."""

import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.problems import BadInput, Misconfigured, Problem
from bot.settings import Settings, load_settings
from data.address import PostgresUrl, is_meant_as_url
from data.storage import server_at

_PERCENT_A_LINE = 10
_PIPE = "-"


def back_up(file: str, *, overwrite: bool) -> None:
    settings = _begin()
    if file == _PIPE:
        _back_up_to_pipe(settings)
        return
    settings.storage.back_up(_path(file), overwrite=overwrite)
    print(f"Backed up {settings.database} to {file}")


def restore(file: str) -> None:
    settings = _begin()
    now = datetime.now(UTC)
    kept = _restore_from_pipe(settings, now) if file == _PIPE else settings.storage.restore(_path(file), now)
    print(f"Restored {settings.database} from {'the pipe' if file == _PIPE else file}")
    if kept:
        print(f"The database that it replaced is kept as {kept}")


def copy_to(text: str) -> None:
    try:
        url = PostgresUrl.read(text.strip("'\""))  # cmd.exe leaves single quotes in
    except ValueError as error:
        raise BadInput(*error.args) from None
    if not isinstance(source := _begin().database, Path):
        raise Misconfigured("Set BASTION_DATABASE to the SQLite file to copy. It names a server now.")
    rows = server_at(url).copy_from(source, _Progress())
    print(f"Copied and verified {rows:,} rows, from {source} to {url}")
    print("Set BASTION_DATABASE to that URL, and start the bot. The file is unchanged.")


def _back_up_to_pipe(settings: Settings) -> None:
    if sys.stdout.isatty():
        raise BadInput("`bastion backup -` writes to a pipe. Add | and a command, or name a file.")
    with _scratch_file(settings) as copy:
        settings.storage.back_up(copy)
        with copy.open("rb") as source:
            shutil.copyfileobj(source, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    print(f"Backed up {settings.database} to the pipe", file=sys.stderr)


def _restore_from_pipe(settings: Settings, now: datetime) -> Path | None:
    if sys.stdin.isatty():
        raise BadInput("`bastion restore -` reads from a pipe. Put `bastion backup - |` before it.")
    with _scratch_file(settings) as copy:
        with copy.open("wb") as target:
            shutil.copyfileobj(sys.stdin.buffer, target)
        if not copy.stat().st_size:
            raise Problem("Nothing came through the pipe, so nothing was restored.")
        return settings.storage.restore(copy, now)


@contextmanager
def _scratch_file(settings: Settings) -> Iterator[Path]:
    """Yield a name beside the database if possible, since a temporary folder may be small or unencrypted."""
    beside = settings.storage.stem.parent
    try:
        with tempfile.TemporaryDirectory(dir=beside if beside.is_dir() else None) as folder:
            yield Path(folder) / "piped.backup"
    except OSError as error:
        raise Problem(f"Cannot pass the backup through the pipe: {error.strerror}.") from None


class _Progress:
    def __init__(self) -> None:
        self._shown = 0

    def __call__(self, done: int, total: int) -> None:
        if (percent := 100 * done // total) >= self._shown + _PERCENT_A_LINE:
            self._shown = percent - percent % _PERCENT_A_LINE
            print(f"Copying and verifying: {percent}%", file=sys.stderr, flush=True)


def _begin() -> Settings:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that half a copy is cleared away
    return load_settings()


def _path(file: str) -> Path:
    if is_meant_as_url(file):
        raise BadInput("A backup is a file, not a URL. To move to PostgreSQL, use `bastion copy-to`.")
    return Path(file).expanduser()
