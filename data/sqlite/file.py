"""An SQLite file as its operator sees it. `Storage` says what each method promises."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path

from data.database import Database
from data.sqlite import backups, locks, upgrading
from data.sqlite.connections import SqliteDatabase


class SqliteFile:
    def __init__(self, path: Path) -> None:
        self.stem = path

    def format(self) -> int:
        return upgrading.peek(self.stem)

    def examine(self) -> int:
        return upgrading.examine(self.stem)

    def prepare(self) -> None:
        upgrading.prepare(self.stem)

    async def connect(self) -> Database:
        return await SqliteDatabase.connect(self.stem)

    def in_use(self) -> AbstractContextManager[None]:
        taken = f"{self.stem} is being restored or moved. Start again when that is done."
        return locks.hold(self.stem, "lock", alone=False, if_taken=taken)

    def back_up(
        self, target: Path, *, overwrite: bool = False, is_cancelled: Callable[[], bool] = bool
    ) -> None:
        backups.back_up(self.stem, target, overwrite=overwrite, is_cancelled=is_cancelled)

    def restore(self, backup: Path, now: datetime) -> Path | None:
        return backups.restore(self.stem, backup, now)
