"""Wrong messages after a troubled evening, and mending 4,380 old posts, beside the last release."""

import asyncio
import json
import os
import shutil
import sys
from pathlib import Path

from benchmarks.rig.release import release_source
from benchmarks.rig.report import Report

_ROOT = Path(__file__).parents[1]
_SHARED = ("tests/simulation", "tests/support", "benchmarks/rig/simulating.py")
_RELEASES_INTERNALS = """
MESSAGES, NAMES = "outbox", "outbox_names"
KEY = "bastion.services.outbox.MessageKey"
REGISTER = "cogs.kit.outbox.Outbox.register"
"""


async def measure(report: Report) -> None:
    """Run the simulation in tests/simulation on this code, and on a copy of the release."""
    with release_source() as release:
        for name in _SHARED:
            (shutil.copytree if (_ROOT / name).is_dir() else shutil.copy)(_ROOT / name, release / name)
        (release / "tests/simulation/internals.py").write_text(_RELEASES_INTERNALS)
        before = await _simulate(release, "evenings")
        report.note("Wrong messages in the release, SQLite", f"{before['wrong']:,} of {before['messages']:,}")
        for name, what in (("SQLite", "evenings"), ("3 processes on PostgreSQL", "evenings_on_postgres")):
            now = await _simulate(_ROOT, what)
            report.none(f"Wrong messages, {name}", now["wrong"], now["messages"])
        for what in ("constant_429s", "a_shared_limit"):
            before, now = await _simulate(release, what), await _simulate(_ROOT, what)
            report.note(f"4,380 old posts, {what.replace('_', ' ')}", f"now {now}, in the release {before}")
            report.compare("  Until today's post is right", now["seconds"], 60, "s", at_most=1)
            report.compare("  Invalid requests in ten minutes", now["invalid"], 1000, "requests", at_most=1)


async def _simulate(root: Path, what: str) -> dict[str, int]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "benchmarks.rig.simulating", what),
        cwd=root,
        env=os.environ | {"PYTHONPATH": str(root)},
        stdout=asyncio.subprocess.PIPE,
    )
    figures: dict[str, int] = json.loads((await process.communicate())[0])
    return figures
