"""Run the headline benchmarks, or the ones named. Each prints its figures beside a baseline."""

import argparse
import asyncio
import gc
import os
import platform
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.rig.report import Report

HEADLINE = ("tap", "whole_games", "crowd", "picture")
# A module is a benchmark if it has `measure` or `main`, unless it is one of the tools.
_REPORTS = re.compile(r"^async def measure\(", re.MULTILINE)
_IS_A_PROGRAM = re.compile(r"^def main\(", re.MULTILINE)
_TOOLS = ("__main__", "shipped")


def find_benchmarks() -> dict[str, bool]:
    """Return each benchmark's name, and whether it runs in this process. Nothing is imported."""
    sources = {file.stem: file.read_text("utf-8") for file in sorted(Path(__file__).parent.glob("*.py"))}
    return {
        name: bool(_REPORTS.search(source))
        for name, source in sources.items()
        if name not in _TOOLS and (_REPORTS.search(source) or _IS_A_PROGRAM.search(source))
    }


def main() -> None:
    found = find_benchmarks()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=f"all, or any of: {', '.join(found)}")
    names = parser.parse_args().names or HEADLINE
    if unknown := [name for name in names if name not in (*found, "all")]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(found)}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    # The simulated Discord lives in this process, and its pauses would be put down to the bot.
    gc.set_threshold(100_000, 50, 1000)
    report = Report()
    for name in found if "all" in names else names:
        benchmark = import_module(f"benchmarks.{name}")
        report.heading(f"{name}: {(benchmark.__doc__ or '').splitlines()[0]}")
        if found[name]:
            asyncio.run(benchmark.measure(report))
        elif subprocess.run([sys.executable, "-m", benchmark.__name__]).returncode:
            report.missed.append(name)
        gc.collect()  # each simulated Discord leaves thousands of pictures behind
    sys.exit(f"\nTargets missed: {'; '.join(report.missed)}" if report.missed else 0)


if __name__ == "__main__":
    main()
