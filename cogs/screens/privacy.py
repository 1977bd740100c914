"""What /privacy says."""

from discord import ButtonStyle

from cogs.kit.screen import Screen, Upload, button
from cogs.screens.panel import panel

OVERVIEW = panel(
    "Your data",
    [
        "Under your Discord id, I store:",
        "- your games, with their moves, hints and results",
        "- your settings",
        "- the ids of the servers where you have played, and of any that hide you from rankings",
        "",
        "I store no names, and I can't read your messages. Servers where you have played see your daily "
        "results, unless you turn Rankings off in /settings.",
    ],
    [[button("Export", "export", ButtonStyle.primary), button("Delete", "delete", ButtonStyle.danger)]],
)
CONFIRMATION = panel(
    "Delete all your data?",
    ["Your games, settings, streaks and rankings in every server will go. This can't be undone."],
    # The refusal lies where Delete was, so a doubled tap deletes nothing.
    [[button("No, keep my data", "privacy"), button("Delete everything", "delete:1", ButtonStyle.danger)]],
)
DELETED = panel(
    "Your data is deleted",
    [
        "Backups forget it as they expire. Messages that you shared stay in their channels.",
        "You can start afresh with /play.",
    ],
)


def export_screen(data: bytes, name: str) -> Screen:
    return Screen(content="Here is everything that I store about you.", download=Upload(data, name))
