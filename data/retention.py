"""The daily backup, and the expiry of every automatic copy, so that deleted data does not live on.

A copy's age is the number of days on which the bot has run since. So a clock that leaps ages nothing.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from data.errors import StorageError
from data.sqlite import locks
from data.storage import Storage

# With daily backups off, the copies made before a migration or a restore still have to go some time.
DEFAULT_DAYS = 7
_DAY = r"\d{4}-\d\d-\d\d"


class Copy(NamedTuple):
    path: Path
    written: datetime
    day: str | None  # in a daily backup's name
    is_partial: bool


def back_up_and_expire(
    storage: Storage, folder: Path, days: int, now: datetime, is_cancelled: Callable[[], bool] = bool
) -> Path | None:
    """Make today's copy and return it, unless some process already has. Expire the old ones."""
    stem, today = storage.stem, now.date()
    if not days and not stem.parent.is_dir():
        return None
    try:
        stem.parent.mkdir(0o700, parents=True, exist_ok=True)
        with suppress(locks.Taken), locks.hold(stem, "backup-lock", alone=True, if_taken=""):
            newest = newest_daily(stem, folder, today)
            try:
                # One that was written before its own day is from a clock that ran ahead.
                if days and not (newest and newest.day == str(today) and newest.written.date() >= today):
                    folder.mkdir(0o700, parents=True, exist_ok=True)
                    target = folder / f"{stem.name}.daily-{today}.backup"
                    storage.back_up(target, overwrite=True, is_cancelled=is_cancelled)
                    _date(target, now)
                    return target
            finally:
                _expire(stem, folder, days, now)
    except OSError as error:
        raise StorageError(f"Cannot use {error.filename}: {error.strerror}.") from error
    return None


def newest_daily(stem: Path, folder: Path, today: date) -> Copy | None:
    dailies = (copy for copy in _copies(stem, folder) if copy.day and copy.day <= str(today))
    return max(dailies, key=lambda copy: copy.day or "", default=None)


def _expire(stem: Path, folder: Path, days: int, now: datetime) -> None:
    today = str(now.date())
    copies = [copy for place in {folder, stem.parent} for copy in _copies(stem, place)]
    days_run = _days_run(stem, today) | {copy.day for copy in copies if copy.day}
    is_steady = str(now.date() - timedelta(1)) in days_run
    counted = [day for day in days_run if day < today or (day == today and is_steady)]
    # While backups fail, as they do on a damaged database, the last good one must stay.
    spared = newest_daily(stem, folder, now.date()) if days else None
    for copy in copies:
        made = copy.day if copy.day and copy.day <= today else str(copy.written.date())
        if copy.is_partial:  # left by a killed process
            is_expired = abs(now - copy.written) >= timedelta(hours=1)
        else:
            is_expired = sum(day > made for day in counted) >= (days or DEFAULT_DAYS)
        if is_expired and copy != spared:
            copy.path.unlink(missing_ok=True)
        elif made > today and is_steady:  # dated by a clock that ran ahead, so its age starts now
            _date(copy.path, now)


def _days_run(stem: Path, today: str) -> set[str]:
    days_file = Path(f"{stem}.backup-days")
    days = set(re.findall(_DAY, days_file.read_text("latin-1"))) if days_file.exists() else set()
    if today not in days:
        with suppress(OSError), days_file.open("a") as file:  # on a full disk, expiry is what makes room
            print(today, file=file)
    return days | {today}


def _copies(stem: Path, folder: Path) -> Iterator[Copy]:
    """Find only names that Bastion makes, so that an operator's own copies are safe in the same folder."""
    name = re.escape(stem.name)
    copy = rf"{name}\.(?:daily-(?P<day>{_DAY})|format-\d+|replaced-[\d-]+)\.backup"
    partial = r"\.[0-9a-f]{8}\.partial"
    ours = re.compile(rf"(?:{copy}|{name}(?={partial}))(?P<partial>{partial})?(?:-wal|-shm)?")
    for path in folder.iterdir() if folder.is_dir() else ():
        if match := ours.fullmatch(path.name):
            with suppress(FileNotFoundError):
                written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
                is_daily = path.suffix == ".backup"
                yield Copy(path, written, match["day"] if is_daily else None, bool(match["partial"]))


def _date(path: Path, now: datetime) -> None:
    with suppress(OSError):  # some network shares refuse
        os.utime(path, (now.timestamp(), now.timestamp()))
