"""From `make run` in a clone with no .env to a solved Mini, as an operator and their first player would."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import bastion
from bastion.engine.moves import write_line
from tests.support.loopback import Reply, until
from tests.support.loopback.process import LAUNCHER

pytestmark = [pytest.mark.process, pytest.mark.skipif(os.name == "nt", reason="needs make and a terminal")]

ROOT = Path(__file__).parents[2]
TOKEN = "MTAwMA.fake.token"


def install(folder, discord):
    """Stand in for what make would install: this environment's script, pointed at the loopback Discord."""
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy2(ROOT / name, folder)
    (script := folder / ".venv/bin/bastion").parent.mkdir(parents=True)
    command = shlex.join([sys.executable, "-P", str(LAUNCHER), discord.url, "0", "bastion"])
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    script.chmod(0o755)
    (folder / ".venv/has-demo").touch()


async def test_make_run_a_token_and_enter_lead_to_a_hello_and_a_solved_mini(loopback, folder):
    from tests.support.loopback.terminal import TerminalProcess

    install(folder, loopback)
    loopback.rest.application |= {"bot_public": True, "integration_types_config": {"0": {}}}
    loopback.bots.append(make := await TerminalProcess.run(["make", "run"], folder, {}))
    await make.answer("Paste the token", TOKEN)
    await make.answer("Make these changes?")
    await make.answer("Start it now?")
    await until(lambda: "Ready." in make.log or make.exit_code is not None)
    assert "Starting on an empty database" in make.log, make.log

    server = await loopback.add_server()
    await until(lambda: loopback.rest.posts[server])
    hello = Reply(*loopback.rest.posts[server], files={}, seconds=0)
    assert list(hello.buttons) == ["Set up", "Mini"]
    await loopback.click(7, await loopback.click(7, hello, "Mini"), "Skip")
    line = write_line(bastion.mini(loopback.clock.now().date()).solution())
    assert "Solved" in (await loopback.slash(7, "move", server, moves=line)).text
    assert TOKEN not in make.log and "WARNING" not in make.log and "ERROR" not in make.log
