import os
from datetime import UTC, date, datetime, timedelta

import pytest

from data import retention, schema
from data.errors import StorageError
from data.sqlite import upgrading
from data.sqlite.backups import back_up, restore
from data.sqlite.file import SqliteFile
from tests.data.files import damage, names, notes, sql, with_notes

NOON = datetime(2026, 5, 1, 12, tzinfo=UTC)


@pytest.fixture
def live(tmp_path):
    return with_notes(tmp_path / "live.db", "a deleted player")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


def back_up_and_expire(live, *plan):
    return retention.back_up_and_expire(SqliteFile(live), *plan)


def run_on(live, folder, days):
    """The bot runs on each of those days, and these backups are left."""
    for day in days:
        back_up_and_expire(live, folder, 7, NOON + timedelta(day))
    return [(date.fromisoformat(name[-17:-7]) - NOON.date()).days for name in names(folder)]


def date_everything(root, when):
    for path in root.rglob("*"):
        os.utime(path, (when.timestamp(), when.timestamp()))


def test_one_backup_a_day_and_the_last_few_are_kept(live, folder):
    made = [
        back_up_and_expire(live, folder, 3, NOON + timedelta(hours=hours)) for hours in range(0, 5 * 24, 6)
    ]
    assert len(list(filter(None, made))) == 6
    assert names(folder) == [f"live.db.daily-2026-05-0{day}.backup" for day in (4, 5, 6)]


def test_a_second_process_leaves_the_backup_to_the_first(live, folder):
    meanwhile = []
    assert back_up_and_expire(
        live, folder, 3, NOON, lambda: meanwhile.append(back_up_and_expire(live, folder, 3, NOON))
    )
    assert meanwhile and not any(meanwhile) and len(names(folder)) == 1


@pytest.mark.parametrize("days", [7, 0])
def test_deleted_data_outlives_the_retention_in_no_automatic_copy(live, folder, tmp_path, days):
    restore(live, back_up_and_expire(live, folder, 7, NOON), NOON)
    upgrading.prepare(live, [*schema.migrations(), "CREATE TABLE later (id);"])
    sql(live, f"PRAGMA user_version = {len(schema.migrations())}")
    (folder / "live.db.daily-2026-05-01.backup.0123abcd.partial").write_bytes(live.read_bytes())
    sql(live, "DROP TABLE notes")
    sql(live, "VACUUM")
    date_everything(tmp_path, NOON)

    def copies_after(later_days):
        for day in later_days:
            back_up_and_expire(live, folder, days, NOON + timedelta(day))
        return [path for path in tmp_path.rglob("live*") if b"a deleted player" in path.read_bytes()]

    assert len(copies_after(range(1, 7))) == 3
    assert not copies_after([7])
    assert bool(names(folder)) == bool(days)


def test_the_operators_own_files_never_expire(live, folder, tmp_path):
    folder.mkdir()
    mine = ["live.db.backup", "live.db.daily-mine.backup", "other.db.daily-2020-01-01.backup", "live.db"]
    for name in mine:
        back_up(live, folder / name)
    date_everything(tmp_path, NOON - timedelta(999))
    for day in range(9):
        back_up_and_expire(live, folder, 0, NOON + timedelta(day))
    assert names(folder) == sorted(mine) and live.exists()


def test_the_last_good_backup_outlasts_a_damaged_database(live, folder):
    back_up_and_expire(live, folder, 3, NOON - timedelta(1))
    last_good = back_up_and_expire(live, folder, 3, NOON)
    damage(live)
    for day in range(1, 6):
        with pytest.raises(StorageError, match="damaged"):
            back_up_and_expire(live, folder, 3, NOON + timedelta(day))
    assert names(folder) == [last_good.name]


@pytest.mark.parametrize("wrong", [3, 10, 365, -10, -20_000])
def test_a_wrong_date_destroys_no_backup_and_its_own_does_not_live_on(live, folder, wrong):
    week = run_on(live, folder, range(-6, 1))
    assert run_on(live, folder, [wrong]) == sorted([*week, wrong])
    assert set(run_on(live, folder, [0])) >= set(week)
    assert set(run_on(live, folder, [1])) >= set(range(-5, 2))
    assert run_on(live, folder, range(2, 9)) == list(range(2, 9))


def test_a_backup_from_a_clock_that_ran_ahead_does_not_stand_in_for_the_real_one(live, folder):
    run_on(live, folder, [0, 3, 0, 1, 2])
    sql(live, "INSERT INTO notes VALUES ('since')")
    assert "since" in notes(back_up_and_expire(live, folder, 7, NOON + timedelta(3)))


def test_a_bot_that_runs_now_and_then_keeps_only_so_many(live, folder):
    assert run_on(live, folder, range(0, 36, 3)) == list(range(12, 36, 3))
