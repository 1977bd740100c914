"""Distinct button labels that a member can meet, in chat or at the table, against the release's.

A label is a literal in `in_context("button", ...)`. One with a placeholder counts once, and cards not at all.
"""

import ast
from pathlib import Path

from benchmarks.rig.release import release_source
from benchmarks.rig.report import Report

_PACKAGES = ("activity", "bastion", "cogs")
_ONLY_FOR_ADMINS = ("cogs/setup/", "cogs/rankings/moderation")


def button_labels(root: Path) -> set[str]:
    labels = set()
    for file in (file for package in _PACKAGES for file in (root / package).rglob("*.py")):
        if not file.relative_to(root).as_posix().startswith(_ONLY_FOR_ADMINS):
            for node in ast.walk(ast.parse(file.read_text("utf-8"))):
                match node:
                    case ast.Call(
                        ast.Name("in_context"), [ast.Constant("button"), ast.Constant(str() as label)]
                    ):
                        labels.add(label)
    return labels


async def measure(report: Report) -> None:
    with release_source() as release:
        before, now = button_labels(release), button_labels(Path(__file__).parents[1])
    report.note("Gone", ", ".join(sorted(before - now)))
    report.note("New", ", ".join(sorted(now - before)))
    report.compare("Labels", len(now), len(before), "labels", at_most=0.75)
