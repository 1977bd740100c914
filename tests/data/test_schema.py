import os
import subprocess
import sys
from pathlib import Path

import pytest

from data import schema
from data.errors import UnusableDatabase
from data.sqlite import upgrading
from tests.data.files import as_if_killed, damage, names, notes, sql, with_notes

NOW = schema.migrations()
NEXT = [*NOW, "CREATE TABLE later (id); INSERT INTO later VALUES (1); UPDATE notes SET text = 'a;b';"]

REFUSED = {
    "newer": (lambda path: upgrading.prepare(path, [*NOW, "CREATE TABLE later (id);"]), "newer Bastion"),
    "foreign": (lambda path: sql(path, "CREATE TABLE theirs (id)"), "not a Bastion"),
    "foreign, mid-write": (lambda path: as_if_killed(path, "CREATE TABLE theirs (id)"), "not a Bastion"),
    "foreign, no tables": (lambda path: sql(path, "PRAGMA application_id = 7"), "not a Bastion"),
    "text": (lambda path: path.write_text("Dear days_file, " * 500), "not a Bastion"),
    "one byte": (lambda path: path.write_text("\n"), "not a Bastion"),
    "cut short": (lambda path: path.write_bytes(with_notes(path).read_bytes()[:6000]), "damaged"),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd name #1?.db" if os.name != "nt" else tmp_path / "odd name #1.db"


@pytest.mark.parametrize("look", [upgrading.prepare, upgrading.examine])
@pytest.mark.parametrize(("make", "words"), REFUSED.values(), ids=REFUSED)
def test_a_refused_file_is_untouched(path, make, words, look):
    make(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(UnusableDatabase, match=words):
        look(path)
    assert {file: file.read_bytes() for file in before} == before


def test_a_new_database_is_private_and_needs_no_backup(tmp_path):
    path = tmp_path / "new/folder/live.db"
    upgrading.prepare(path)
    upgrading.prepare(path)
    assert sql(path, "SELECT * FROM pragma_user_version, pragma_journal_mode") == [(len(NOW), "wal")]
    assert names(path.parent) == ["live.db"]
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(UnusableDatabase, match="is a folder"):
        upgrading.prepare(tmp_path)


def test_a_migration_first_backs_up_even_what_is_only_in_the_log(path):
    as_if_killed(with_notes(path), "INSERT INTO notes VALUES ('old')")
    upgrading.prepare(path, NEXT)
    backup = Path(f"{path}.format-{len(NOW)}.backup")
    assert (notes(backup), sql(backup, "PRAGMA user_version")) == (["old"], [(len(NOW),)])
    assert (notes(path), sql(path, "PRAGMA user_version")) == (["a;b"], [(len(NEXT),)])


def test_a_migration_that_fails_at_its_last_step_changes_nothing(path):
    before = with_notes(path, "old").read_bytes()
    with pytest.raises(UnusableDatabase, match="no such table"):
        upgrading.prepare(path, [*NEXT, "DELETE FROM nowhere;"])
    assert path.read_bytes() == before and notes(path) == ["old"]


def test_no_backup_means_no_migration(path):
    with_notes(path, "old")
    Path(f"{path}.format-{len(NOW)}.backup").mkdir()
    with pytest.raises(UnusableDatabase):
        upgrading.prepare(path, NEXT)
    assert notes(path) == ["old"]


def test_examining_migrates_nothing_and_finds_damage(path, monkeypatch):
    assert upgrading.examine(path) == 0 and not path.exists()
    before = with_notes(path, "old").read_bytes()
    monkeypatch.setattr(upgrading, "migrations", lambda: NEXT)
    assert upgrading.examine(path) == len(NOW) and path.read_bytes() == before
    damage(path)
    with pytest.raises(UnusableDatabase, match="damaged"):
        upgrading.examine(path)


@pytest.mark.process
def test_processes_that_start_at_once_create_or_migrate_once(tmp_path):
    scripts = [*NOW, "CREATE TABLE later (id); INSERT INTO later VALUES (1);"]
    code = (
        "import sys, pathlib; from data import schema\nfrom data.sqlite import upgrading\n"
        "for line in sys.stdin:\n"
        f"    upgrading.prepare(pathlib.Path(line.strip()), [*schema.migrations(), {scripts[-1]!r}])\n"
        "    print('done', flush=True)"
    )
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, **options) as one, subprocess.Popen(command, **options) as other:
        for attempt in range(20):
            path = tmp_path / f"{attempt}.db"
            if attempt % 2:
                upgrading.prepare(path)
            for process in (one, other):
                print(path, file=process.stdin)
            assert [process.stdout.readline() for process in (one, other)] == ["done\n"] * 2
            assert sql(path, "SELECT id FROM later") == [(1,)]


@pytest.mark.parametrize("look", [upgrading.prepare, upgrading.examine])
def test_a_read_only_database_is_refused_before_it_is_opened(path, look, monkeypatch):
    with_notes(path).chmod(0o400)
    if os.access(path, os.W_OK):  # root may write to anything
        monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(UnusableDatabase, match="may not write"):
        look(path)
    assert names(path.parent) == [path.name]
