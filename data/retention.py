"""The daily backup, and the expiry of every automatic copy, so that deleted data does not live on."""

import glob
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from data import locks
from data.backups import back_up
from data.errors import DatabaseBusy, StorageError

# With daily backups off, the copies made before a migration or a restore still have to go some time.
DEFAULT_DAYS = 7


def keep_up(
    database: Path, folder: Path, days: int, now: datetime, is_called_off: Callable[[], bool] = bool
) -> Path | None:
    """Make today's copy and return it, unless some process already has. Expire the old ones."""
    today = folder / f"{database.name}.daily-{now:%Y-%m-%d}.backup"
    try:
        with suppress(DatabaseBusy), locks.hold(database, "backup-lock", alone=True, if_taken=""):
            try:
                if days and not today.exists():
                    folder.mkdir(0o700, parents=True, exist_ok=True)
                    back_up(database, today, is_called_off=is_called_off)
                    return today
            finally:
                # While backups fail, as they do on a damaged database, the last good one must stay.
                dailies = folder.glob(f"{glob.escape(database.name)}.daily-*.backup")
                spared = max(dailies, default=None) if days and not today.exists() else None
                for place in {folder, database.parent}:
                    _expire(database, place, timedelta(days or DEFAULT_DAYS), now, spared)
    except OSError as error:
        raise StorageError(f"Cannot use {error.filename}: {error.strerror}.") from error
    return None


def _expire(database: Path, folder: Path, lifetime: timedelta, now: datetime, spared: Path | None) -> None:
    """Only names that Bastion itself makes, so an operator's own copies are safe in the same folder."""
    name = re.escape(database.name)
    copy = rf"{name}\.(?:daily-(?P<day>\d{{4}}-\d\d-\d\d)|format-\d+|replaced-[\d-]+)\.backup"
    ours = re.compile(rf"(?:{copy}|{name}(?=\.))(?P<partial>\.[0-9a-f]{{8}}\.partial)?(?:-wal|-shm)?")
    for path in folder.iterdir() if folder.is_dir() else ():
        if path != spared and (match := ours.fullmatch(path.name)):
            with suppress(FileNotFoundError, ValueError):
                age = now - datetime.fromtimestamp(path.stat().st_mtime, UTC)
                if match["partial"]:  # left by a killed process
                    is_expired = age >= timedelta(hours=1)
                elif match["day"]:
                    is_expired = now.date() - date.fromisoformat(match["day"]) >= lifetime
                else:
                    is_expired = age >= lifetime
                if is_expired:
                    path.unlink()
