import os
from datetime import UTC, datetime, timedelta

import pytest

from data import schema
from data.backups import back_up, restore
from data.errors import StorageError
from data.retention import keep_up
from tests.data.files import damage, names, sql, with_notes

NOON = datetime(2026, 5, 1, 12, tzinfo=UTC)


@pytest.fixture
def live(tmp_path):
    return with_notes(tmp_path / "live.db", "a deleted player")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


def date_everything(root, when):
    for path in root.rglob("*"):
        os.utime(path, (when.timestamp(), when.timestamp()))


def test_one_backup_a_day_and_the_last_few_are_kept(live, folder):
    made = [keep_up(live, folder, 3, NOON + timedelta(hours=hours)) for hours in range(0, 5 * 24, 6)]
    assert len(list(filter(None, made))) == 6
    assert names(folder) == [f"live.db.daily-2026-05-0{day}.backup" for day in (4, 5, 6)]


def test_a_second_process_leaves_the_backup_to_the_first(live, folder):
    meanwhile = []
    assert keep_up(live, folder, 3, NOON, lambda: meanwhile.append(keep_up(live, folder, 3, NOON)))
    assert meanwhile and not any(meanwhile) and len(names(folder)) == 1


@pytest.mark.parametrize("days", [7, 0])
def test_deleted_data_outlives_the_retention_in_no_automatic_copy(live, folder, tmp_path, days):
    restore(live, keep_up(live, folder, 7, NOON), NOON)
    schema.prepare(live, [*schema.migrations(), "CREATE TABLE later (id);"])
    sql(live, f"PRAGMA user_version = {len(schema.migrations())}")
    (folder / "live.db.daily-2026-05-01.backup.0123abcd.partial").write_bytes(live.read_bytes())
    sql(live, "DROP TABLE notes")
    sql(live, "VACUUM")
    date_everything(tmp_path, NOON)

    def copies_after(**wait):
        keep_up(live, folder, days, NOON + timedelta(**wait))
        return [path for path in tmp_path.rglob("live*") if b"a deleted player" in path.read_bytes()]

    assert len(copies_after(days=6)) == 3
    assert not copies_after(days=7)
    assert bool(names(folder)) == bool(days)


def test_the_operators_own_files_never_expire(live, folder, tmp_path):
    folder.mkdir()
    mine = ["live.db.backup", "live.db.daily-mine.backup", "other.db.daily-2020-01-01.backup", "live.db"]
    for name in mine:
        back_up(live, folder / name)
    date_everything(tmp_path, NOON - timedelta(999))
    keep_up(live, folder, 0, NOON)
    assert names(folder) == sorted(mine) and live.exists()


def test_the_last_good_backup_outlasts_a_damaged_database(live, folder):
    keep_up(live, folder, 3, NOON - timedelta(1))
    last_good = keep_up(live, folder, 3, NOON)
    damage(live)
    with pytest.raises(StorageError, match="damaged"):
        keep_up(live, folder, 3, NOON + timedelta(30))
    assert names(folder) == [last_good.name]
