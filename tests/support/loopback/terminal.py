"""A command run at a terminal, with somebody to answer it."""

import asyncio
import os
import pty
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from tests.support.loopback.process import BotProcess, environment, until


class TerminalProcess(BotProcess):
    """Its `log` is all that the terminal shows, with whatever typing it echoes."""

    _terminal: int
    _lifeline: int
    _answered = 0

    @classmethod
    async def run(cls, command: Sequence[str], folder: Path, settings: Mapping[str, str]) -> Self:
        (ours, theirs), (watched, held) = pty.openpty(), os.pipe()
        process = await asyncio.create_subprocess_exec(
            *command, env=environment({**settings, "LOOPBACK_LIFELINE": str(watched)}), cwd=folder,
            stdin=theirs, stdout=theirs, stderr=theirs, pass_fds=[watched], start_new_session=True,
        )  # fmt: skip
        os.close(theirs)
        os.close(watched)
        started = cls(process)
        started._terminal, started._lifeline = ours, held
        return started

    async def answer(self, question: str, typed: str = "") -> None:
        await until(lambda: question in self.log[self._answered :] or self._reading.done())
        assert question in self.log[self._answered :], self.log
        self._answered = len(self.log)
        os.write(self._terminal, f"{typed}\n".encode())

    async def _read_log(self) -> None:
        try:
            while text := await asyncio.to_thread(os.read, self._terminal, 1 << 16):
                self.log += text.decode(errors="replace").replace("\r", "")
        except OSError:  # how Linux says that the last process has closed the terminal
            pass
        finally:
            os.close(self._terminal)
            os.close(self._lifeline)
