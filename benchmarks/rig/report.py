"""Printing each figure beside its baseline and its target."""

import os


class Report:
    def __init__(self) -> None:
        self.missed: list[str] = []

    def heading(self, title: str) -> None:
        print(f"\n{title}  (load average {os.getloadavg()[0]:.1f})", flush=True)

    def note(self, name: str, words: str) -> None:
        print(f"  {name:<46}{words}", flush=True)

    def compare(
        self, name: str, figure: float, baseline: float, unit: str, *, at_most: float | None = None
    ) -> None:
        ratio = figure / baseline
        words = f"{figure:.2f} {unit} against {baseline:.2f}: {ratio:.2f} times"
        if at_most is not None:
            words += self._verdict(name, ratio <= at_most, f"at most {at_most:g}")
        self.note(name, words)

    def none(self, name: str, count: int, out_of: int) -> None:
        self.note(name, f"{count:,} of {out_of:,}" + self._verdict(name, not count, "none"))

    def _verdict(self, name: str, is_met: bool, target: str) -> str:
        if not is_met:
            self.missed.append(name)
        return f"  [{target}: {'met' if is_met else 'MISSED'}]"
