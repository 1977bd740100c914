"""`bastion service`, and bringing the games to a database that a service or a container uses."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import load_settings
from tests.support.loopback import until
from tests.support.script import SCRIPT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is for Linux")
needs_systemd = pytest.mark.skipif(
    not shutil.which("systemd-analyze") and not os.environ.get("CI"), reason="needs systemd-analyze"
)

TOKEN = "MTAwMA.fake.token"


@pytest.fixture
def unit(folder, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    (clone := folder / "my 100% café").mkdir()
    (clone / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    monkeypatch.chdir(clone)
    return folder / "config/systemd/user/bastion.service"


def settings_under(text, monkeypatch):
    """What the bot would find, started with nothing but what the unit gives it."""
    lines = text.replace("%%", "%")
    with monkeypatch.context() as service:
        for name in [name for name in os.environ if name.startswith(("BASTION_", "XDG_", "GAMES"))]:
            service.delenv(name)
        for assignment in re.findall("(?m)^Environment=(.*)", lines):
            service.setenv(*shlex.split(assignment)[0].split("=", 1))
        service.chdir(re.search("(?m)^WorkingDirectory=(.*)", lines)[1])
        return load_settings()


@needs_systemd
def test_the_unit_passes_systemds_own_check(cli, unit, folder, monkeypatch):
    monkeypatch.setenv("BASTION_CONTACT", 'Ada "100%" \\ $HOME')
    (program := Path("bastion").absolute()).symlink_to(SCRIPT)
    monkeypatch.setattr("sysconfig.get_path", lambda _: "")
    code, out, _ = cli("service")
    assert code == 0 and "systemctl --user enable --now bastion" in out and "enable-linger" in out
    assert cli("service", "--print").out == unit.read_text() and TOKEN not in unit.read_text()
    assert f'ExecStart="{program}" run'.replace("%", "%%") in unit.read_text()
    for manager in ("--user", "--system"):
        verdict = subprocess.run(
            ["systemd-analyze", manager, "verify", unit],
            capture_output=True,
            text=True,
            env=os.environ | {"XDG_RUNTIME_DIR": str(folder)},
        )
        assert verdict.returncode == 0 and "bastion" not in verdict.stderr, verdict.stderr


@pytest.mark.parametrize(
    ("in_file", "in_shell"),
    [
        ("", {}),
        ("BASTION_DATABASE=games.db", {}),
        ("BASTION_DATABASE=$GAMES/games.db", {"GAMES": "/srv/games"}),
        ("BASTION_DATABASE=games.db", {"BASTION_DATABASE": "../other.db", "BASTION_WORKERS": "2"}),
        ("BASTION_DATABASE=postgresql://me:hunter2@db/games", {}),
    ],
)
def test_the_service_has_the_same_settings_and_games(cli, unit, monkeypatch, in_file, in_shell):
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}\n{in_file}\n")
    for name, value in in_shell.items():
        monkeypatch.setenv(name, value)
    text = cli("service", "--print").out
    assert settings_under(text, monkeypatch) == load_settings() and "hunter2" not in text
    assert not unit.exists()


def test_a_later_change_to_the_file_reaches_the_service(cli, unit, monkeypatch):
    text = cli("service", "--print").out
    Path(".env").write_text("BASTION_DATABASE=/srv/moved.db\n")
    assert settings_under(text, monkeypatch).database == Path("/srv/moved.db")


@pytest.mark.parametrize(
    ("name", "value"),
    [("DISCORD_TOKEN", "a.hunter2.c"), ("BASTION_DATABASE", "postgresql://me:hunter2@db/g")],
)
def test_a_secret_that_only_the_shell_has_is_refused(cli, unit, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    code, _, err = cli("service")
    assert code == 78 and f"{name} comes from this shell" in err and not unit.exists()
    assert "hunter2" not in "".join(cli("service", "--print")[1:])


def test_it_overwrites_only_its_own_unit(cli, unit):
    assert cli("service").code == cli("service").code == 0
    unit.write_text("[Unit]\nDescription=Mine\n")
    code, _, err = cli("service")
    assert code == 1 and "Move it away" in err and "Mine" in unit.read_text()


def pipe_games(source, target, through="cat"):
    backup, restore = (f"BASTION_DATABASE={shlex.quote(str(each))} {SCRIPT}" for each in (source, target))
    command = f"{backup} backup - | {through} | {restore} restore -"
    return subprocess.run(command, shell=True, capture_output=True, text=True)


@pytest.mark.process
async def test_an_empty_database_is_logged_and_one_pipe_brings_the_games(loopback, folder):
    old, new = folder / "old.db", folder / "data/new.db"
    bot = await loopback.start_bot(old)
    await loopback.slash(7, "play", deal=2)
    await loopback.slash(7, "move", moves="8h to 9")
    assert "Starting on an empty database" in bot.log

    assert "Nothing came through" in pipe_games(folder / "missing.db", new).stderr
    assert pipe_games(old, new, through="head -c 20000").returncode and not new.exists()
    assert pipe_games(old, new).returncode == 0
    await bot.stop()

    bot = await loopback.start_bot(new)
    await until(lambda: "Ready." in bot.log)
    assert "1 move" in (await loopback.slash(7, "play")).text and "empty database" not in bot.log
    assert not [path for path in folder.rglob("*") if "piped" in path.name]
