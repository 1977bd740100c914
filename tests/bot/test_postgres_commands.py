"""The command line on PostgreSQL. No line of it may show the password."""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.terminal import copying
from data import schema
from data.address import PostgresUrl
from data.postgres import hosted, transfer
from data.sqlite import backups, upgrading
from data.storage import open_database, storage_at
from tests.data.files import sql
from tests.support.loopback.cluster import PASSWORD, programs

RELEASED = Path(__file__).parents[1] / "formats/format-1.db"


@pytest.fixture
def cli(cli):
    def run(*arguments):
        outcome = cli(*arguments)
        assert not [part for part in ("w0rd", "Xq7") if part in outcome.out + outcome.err]
        return outcome

    return run


@pytest.fixture
def source(folder, monkeypatch):
    monkeypatch.setenv("BASTION_DATABASE", "live.db")
    path = shutil.copy(RELEASED, folder / "live.db")
    sql(path, "UPDATE sqlite_sequence SET seq = 5000 WHERE name = 'games'")  # as if the newest were deleted
    return path


@pytest.fixture
def target(cluster):
    return cluster.address(cluster.create().name)


def contents(path):
    tables = [name for (name,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    found = {table: sorted(sql(path, f"SELECT * FROM {table}"), key=repr) for table in tables}
    return found | {"sqlite_sequence": [row for row in found["sqlite_sequence"] if row[1]]}


def is_blank(target):
    return storage_at(PostgresUrl.read(target)).format() == 0


def test_a_released_database_goes_there_and_comes_back_whole(cli, source, target, monkeypatch, folder):
    before = source.read_bytes()
    code, out, err = cli("copy-to", target)
    assert code == 0 and "Copied and verified" in out and err.endswith("100%\n")
    assert source.read_bytes() == before
    code, _, err = cli("copy-to", target)
    assert code == 1 and "already has data" in err

    monkeypatch.setenv("BASTION_DATABASE", target)
    assert cli("backup", "copy.db").code == 0 and "--overwrite" in cli("backup", "copy.db").err
    upgrading.prepare(source)
    assert contents(folder / "copy.db") == contents(source) and len(contents(source)["games"]) > 3
    assert json.loads(cli("status", "--json").out)["games"] == len(contents(source)["games"])
    assert "ok  Database: postgresql://bastion@127.0.0.1" in cli("check").out


@pytest.mark.parametrize("kept", [7, 8])
def test_a_released_postgresql_database_is_upgraded_to_the_same_rows(cluster, folder, monkeypatch, kept):
    file = shutil.copy(RELEASED.with_name(f"format-{kept}.db"), folder / "kept.db")
    released = schema.migrations()[:kept]
    with monkeypatch.context() as as_released:
        for module in (backups, hosted, transfer, upgrading):
            as_released.setattr(module, "migrations", lambda: released)
        storage = storage_at(cluster.copy_of(file), folder)
        assert storage.format() == kept
    storage.prepare()
    storage.back_up(folder / "copy.db")
    upgrading.prepare(file)
    assert contents(folder / "copy.db") == contents(file) and contents(file)["message_names"]


def test_a_kill_leaves_the_target_empty_and_no_file_behind(cli, source, target, folder):
    code = (
        "import os, sys; from bot.terminal import copying\n"
        "copying._Progress = lambda: lambda done, total: done > total / 2 and os._exit(9)\n"
        "copying.copy_to(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", code, target]).returncode == 9
    assert is_blank(target) and not [path for path in folder.iterdir() if path.suffix == ".partial"]
    assert cli("copy-to", target).code == 0


def test_a_copy_that_arrives_changed_is_undone(cli, source, target, monkeypatch):
    as_sent = transfer._batches

    async def one_row_short(*arguments):
        async for batch in as_sent(*arguments):
            yield batch[1:]

    monkeypatch.setattr(transfer, "_batches", one_row_short)
    code, _, err = cli("copy-to", target)
    assert code == 1 and "did not arrive as it was sent" in err and is_blank(target)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("UPDATE games SET hints = 'many'", "games holds a value of the wrong type"),
        ("CREATE TABLE notes (text)", "notes is not Bastion's"),
        ("INSERT INTO members VALUES (1, 404)", "foreign key"),
    ],
)
def test_rows_that_do_not_fit_get_one_line_and_nothing_is_copied(cli, source, target, damage, words):
    sql(source, damage)
    code, _, err = cli("copy-to", target)
    assert code == 1 and words in err.splitlines()[-1] and is_blank(target)


def test_no_copy_is_made_under_a_running_bot(cli, source, target):
    with storage_at(source).in_use():
        assert "A bot is running" in cli("copy-to", target).err and is_blank(target)


async def test_restore_waits_for_the_bot_and_keeps_what_it_replaces(cli, postgres_database, monkeypatch):
    monkeypatch.setenv("BASTION_DATABASE", postgres_database.whole)
    monkeypatch.setattr(copying.signal, "signal", lambda *_: None)  # which only the main thread may call

    async def players_after(statement):
        db = await open_database(postgres_database)
        try:
            await db.write(statement)
            assert "A bot is running" in (await asyncio.to_thread(cli, "restore", RELEASED)).err
            return {player for (player,) in await db.rows("SELECT id FROM players")}
        finally:
            await db.close()

    assert await players_after("INSERT INTO players (id) VALUES (7)") == {7}
    code, out, _ = await asyncio.to_thread(cli, "restore", RELEASED)
    assert code == 0 and sql(out.split("kept as ")[1].strip(), "SELECT id FROM players") == [(7,)]
    assert await players_after("SELECT 1") == {
        player for (player,) in sql(RELEASED, "SELECT id FROM players")
    }


def test_a_file_from_pg_dump_gets_the_command_that_restores_it(cli, postgres_database, monkeypatch):
    monkeypatch.setenv("BASTION_DATABASE", postgres_database.whole)
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    monkeypatch.setenv("PATH", str(programs()), prepend=":")
    subprocess.run(["pg_dump", "--format=custom", "--file=my games", str(postgres_database)], check=True)
    code, _, err = cli("restore", "my games")
    assert code == 1 and subprocess.run(err.partition("run: ")[2], shell=True).returncode == 0


@pytest.mark.parametrize(
    ("spoil", "exit_code", "words"),
    [
        (lambda url: url.replace(PASSWORD, f"{PASSWORD}!"), 78, "password authentication failed"),
        (lambda url: f"{url}x", 78, "does not exist"),
        (lambda url: f"{url}?sslmode=w0rd", 78, "the option sslmode"),
        (lambda url: f"{url}?sslmode=require", 1, "SSL"),
        (lambda url: url.replace("postgresql", "mysql"), 78, "BASTION_DATABASE must be"),
        (lambda url: url, 1, "There is no database"),
    ],
)
def test_a_url_that_does_not_work_gets_one_line(cli, target, monkeypatch, folder, spoil, exit_code, words):
    monkeypatch.setenv("BASTION_DATABASE", spoil(target))
    code, out, err = cli("status")
    assert code == exit_code and words in err and err.count("\n") == 1 and not out
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["copy-to", "URL"], '".[postgres]"'),
        (["copy-to", "live.db", "URL"], "takes one URL"),
        (["copy-to", "live.db"], "must look like"),
        (["backup", "URL"], "copy-to"),
    ],
)
def test_a_missing_extra_or_a_misplaced_url_gets_one_line(cli, source, monkeypatch, arguments, words):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    code, _, err = cli(
        *(each.replace("URL", f"postgresql://me:{PASSWORD}@127.0.0.1/x") for each in arguments)
    )
    assert code and words in err and err.count("\n") == 1
