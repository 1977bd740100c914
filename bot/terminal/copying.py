"""`bastion backup`, `restore` and `copy-to`."""

import signal
import sys
from datetime import UTC, datetime
from pathlib import Path

from bot.problems import BadInput, Misconfigured
from bot.settings import Settings, load_settings
from data.address import PostgresUrl, is_meant_as_url
from data.storage import server_at

_PERCENT_A_LINE = 10


def back_up(file: str, *, overwrite: bool) -> None:
    settings = _begin()
    settings.storage.back_up(_path(file), overwrite=overwrite)
    print(f"Backed up {settings.database} to {file}")


def restore(file: str) -> None:
    settings = _begin()
    kept = settings.storage.restore(_path(file), datetime.now(UTC))
    print(f"Restored {settings.database} from {file}")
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
