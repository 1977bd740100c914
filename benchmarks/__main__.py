"""Every benchmark, or the ones named. Each prints its figures beside baselines from the same run."""

import argparse
import asyncio
import gc
import os
import platform
import subprocess
import sys
from importlib import import_module

from benchmarks.rig.report import Report

OF_THE_PROCESS = (
    "tap",
    "whole_games",
    "crowd",
    "overload",
    "growth",
    "memory",
    "kills",
    "leaderboard",
    "all_time",
    "zones",
    "hints",
    "fairness",
    "export",
    "puzzles",
    "teaching",
    "puzzle_taps",
    "ratings",
    "table_moves",
    "table_feel",
    "table_load",
    "languages",
    "postgres",
)
STANDALONE = ("picture", "solver", "difficulty")
NAMES = OF_THE_PROCESS + STANDALONE


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(NAMES)}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    # The simulated Discord lives in this process, and its pauses would be put down to the bot.
    gc.set_threshold(100_000, 50, 1000)
    report = Report()
    for name in names:
        benchmark = import_module(f"benchmarks.{name}")
        report.heading(f"{name}: {(benchmark.__doc__ or '').splitlines()[0]}")
        if name in OF_THE_PROCESS:
            asyncio.run(benchmark.measure(report))
        elif subprocess.run([sys.executable, "-m", benchmark.__name__]).returncode:
            report.missed.append(name)
        gc.collect()  # each simulated Discord leaves thousands of pictures behind
    sys.exit(f"\nTargets missed: {'; '.join(report.missed)}" if report.missed else 0)


if __name__ == "__main__":
    main()
