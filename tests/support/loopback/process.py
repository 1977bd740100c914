"""A running bot and its workers, seen from outside."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil  # type: ignore[import-untyped, unused-ignore]

LAUNCHER = Path(__file__).with_name("launcher.py")
_GONE = (psutil.NoSuchProcess, ProcessLookupError)


async def until(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        await asyncio.sleep(0.02)


def environment(settings: Mapping[str, str]) -> dict[str, str]:
    """The developer's own token, database and ports must not leak in."""
    ours = ("BASTION_", "DISCORD_")
    return {**{name: value for name, value in os.environ.items() if not name.startswith(ours)}, **settings}


class BotProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.pid, self._process = process.pid, process
        self.log = ""
        self._reading = asyncio.create_task(self._read_log())

    @classmethod
    async def start(cls, arguments: Sequence[str], folder: Path, settings: Mapping[str, str]) -> Self:
        pipe = asyncio.subprocess.PIPE
        return cls(
            await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", str(LAUNCHER), *arguments),
                env=environment(settings), cwd=folder,
                stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.STDOUT,
                process_group=0,  # its workers can then be found even after it has died
            )
        )  # fmt: skip

    @property
    def exit_code(self) -> int | None:
        return self._process.returncode

    def family(self) -> list[psutil.Process]:
        """The bot and every process that it started, as far as they are alive."""
        alive = []
        for pid in psutil.pids():
            with suppress(*_GONE, PermissionError):
                if os.getpgid(pid) == self.pid and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                    alive.append(psutil.Process(pid))
        return alive

    def workers(self) -> list[psutil.Process]:
        found = []
        for process in self.family():
            with suppress(*_GONE):
                if "--multiprocessing-fork" in process.cmdline():
                    found.append(process)
        return found

    def cpu_seconds(self) -> float:
        """Of every thread and every worker, those that have ended too."""
        bot = psutil.Process(self.pid)
        return float(sum(sum(each.cpu_times()[:4]) for each in [bot, *bot.children(recursive=True)]))

    def megabytes(self) -> float:
        """Resident memory, added up over all the processes. Shared pages count in each."""
        return float(sum(process.memory_info().rss for process in self.family())) / 1e6

    def send_signal(self, number: signal.Signals) -> None:
        self._process.send_signal(number)

    async def ended(self) -> int | None:
        """The exit code. Raises TimeoutError if the bot, or any worker of its, lives on."""
        await until(lambda: self.exit_code is not None and not self.family(), 30)
        await self._reading
        return self.exit_code

    async def kill(self) -> None:
        """`kill -9` the bot alone."""
        self.send_signal(signal.SIGKILL)
        await self.ended()

    async def stop(self) -> int | None:
        self.send_signal(signal.SIGTERM)
        return await self.ended()

    async def clean_up(self) -> None:
        if not self._reading.done():
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        await self.ended()

    async def _read_log(self) -> None:
        while self._process.stdout and (text := await self._process.stdout.read(1 << 16)):
            self.log += text.decode(errors="replace")
