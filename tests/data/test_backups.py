import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from data.errors import StorageError
from data.sqlite import upgrading
from data.sqlite.backups import back_up, restore
from data.sqlite.copies import CopyCancelled
from data.sqlite.file import SqliteFile
from tests.data.files import as_if_killed, damage, names, notes, sql, with_notes

NOW = datetime(2026, 5, 1, 12, tzinfo=UTC)


@pytest.fixture
def live(tmp_path):
    return with_notes(tmp_path / "live.db", "new")


@pytest.fixture
def backup(tmp_path):
    (tmp_path / "safe").mkdir()
    back_up(with_notes(tmp_path / "safe/source.db", "old"), tmp_path / "safe/backup.db")
    return tmp_path / "safe/backup.db"


def test_a_backup_is_one_snapshot_in_one_file_while_writes_go_on(live, tmp_path):
    sql(live, "CREATE TABLE ballast AS SELECT zeroblob(20e6)")  # so that the copy takes several steps
    (target := tmp_path / "safe/copy.db").parent.mkdir()
    with closing(sqlite3.connect(live, isolation_level=None, timeout=0)) as bot:
        bot.execute("INSERT INTO notes VALUES ('in the log')")
        back_up(live, target, is_cancelled=lambda: not bot.execute("INSERT INTO notes VALUES ('during')"))
    assert names(target.parent) == ["copy.db"] and sql(target, "PRAGMA journal_mode") == [("delete",)]
    assert notes(target) == ["new", "in the log"] and notes(live).count("during") > 2


def test_an_interrupted_backup_leaves_the_older_file_and_no_half(live, backup):
    before = names(backup.parent)
    with pytest.raises(CopyCancelled):
        back_up(live, backup, overwrite=True, is_cancelled=lambda: True)
    assert names(backup.parent) == before and notes(backup) == ["old"]


def test_a_backup_overwrites_only_when_told_to(live, backup):
    with pytest.raises(StorageError, match="already exists"):
        back_up(live, backup)
    assert notes(backup) == ["old"]
    back_up(live, backup, overwrite=True)
    assert notes(backup) == ["new"]


@pytest.mark.parametrize(
    ("target", "words"),
    [("live.db", "live database"), ("live.db-wal", "live database"), (".", "a folder"), ("no/x", "No such")],
)
def test_some_targets_are_never_written(live, target, words):
    with pytest.raises(StorageError, match=words):
        back_up(live, live.parent / target, overwrite=True)
    assert notes(live) == ["new"]


def test_damage_is_not_backed_up(live, tmp_path):
    damage(live)
    with pytest.raises(StorageError, match="damaged"):
        back_up(live, tmp_path / "copy.db")
    assert not list(tmp_path.glob("copy*"))


def test_restore_keeps_what_it_replaces_and_does_not_replay_the_old_log(live, backup):
    as_if_killed(live, "INSERT INTO notes VALUES ('in the log')")
    kept = restore(live, backup, NOW)
    assert not Path(f"{live}-wal").exists() and not Path(f"{live}-shm").exists()
    upgrading.prepare(live)
    assert (notes(live), notes(kept), notes(backup)) == (["old"], ["new", "in the log"], ["old"])
    assert restore(live, kept, NOW) != kept and notes(live) == ["new", "in the log"]


def test_restore_replaces_a_wrecked_or_missing_database(live, backup, tmp_path):
    live.write_bytes(b"wreckage" * 999)
    assert restore(live, backup, NOW).read_bytes() == b"wreckage" * 999 and notes(live) == ["old"]
    assert restore(tmp_path / "new/live.db", backup, NOW) is None and notes(tmp_path / "new/live.db") == [
        "old"
    ]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (damage, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged"),
        (lambda path: path.write_bytes(b""), "not a Bastion"),
        (lambda path: path.write_text("text" * 999), "not a Bastion"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a Bastion"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer Bastion"),
    ],
)
def test_restore_verifies_first(live, backup, spoil, words):
    before = live.read_bytes()
    spoil(backup)
    with pytest.raises(StorageError, match=words):
        restore(live, backup, NOW)
    assert live.read_bytes() == before and not list(live.parent.glob("live.db.*[pl]"))


def test_restore_leaves_another_programs_database_alone(backup, tmp_path):
    sql(theirs := tmp_path / "theirs.db", "CREATE TABLE theirs (id)")
    before = theirs.read_bytes()
    with pytest.raises(StorageError, match="not a Bastion"):
        restore(theirs, backup, NOW)
    assert theirs.read_bytes() == before


@pytest.mark.process
def test_restore_waits_for_the_last_bot_even_one_that_is_killed(live, backup):
    code = (
        "import sys, pathlib; from data.sqlite.file import SqliteFile\n"
        "with SqliteFile(pathlib.Path(sys.argv[1])).in_use(): print(); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", code, live], **pipes) as other_bot:
        other_bot.stdout.readline()
        with SqliteFile(live).in_use():
            pass
        with pytest.raises(StorageError, match="A bot is running"):
            restore(live, backup, NOW)
        other_bot.kill()
    restore(live, backup, NOW)
    assert notes(live) == ["old"]


def test_restore_refuses_while_another_program_has_the_database_open(live, backup):
    with closing(sqlite3.connect(live)) as shell:
        shell.execute("SELECT * FROM notes").fetchall()
        with pytest.raises(StorageError, match="has it open"):
            restore(live, backup, NOW)
    assert notes(live) == ["new"]
