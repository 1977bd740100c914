import os
import signal
import sys
from typing import NamedTuple

import pytest

from bot.cli import main
from tests.support.loopback import BotProcess, Loopback


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty working folder, with none of the developer's own settings or data in reach."""
    for name in [name for name in os.environ if name.startswith(("BASTION_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "share"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(monkeypatch, capsys):
    """The command line in this process, for the commands that never go near Discord."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["bastion", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            main()
        return Outcome(exit_.value.code, *capsys.readouterr())

    yield run
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
async def loopback():
    async with Loopback() as discord:
        yield discord


@pytest.fixture
def piped(loopback, folder):
    """Run a command against the loopback Discord, with no terminal. Return its exit code and lines."""

    async def run(*arguments, **settings):
        process = await BotProcess.start([loopback.url, "0", "bastion", *arguments], folder, settings)
        loopback.bots.append(process)
        return await process.ended(), process.log.splitlines()

    return run
