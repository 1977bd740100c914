"""What /privacy says."""

from discord import ButtonStyle

from bastion.play.views.profile import Export
from bastion.words import _, in_context
from cogs.screens.panel import panel
from cogs.screens.screen import Screen, Upload, button


def overview() -> Screen:
    return panel(
        _("Your data"),
        [
            _("Under your Discord id, I store:"),
            _("- your games, with their moves, hints, reviews and results"),
            _("- your name, your titles and your settings, with any time zone and reminder"),
            _("- the ids of the servers where you have played, and of any that hide you from rankings"),
            "",
            _(
                "I read the commands and buttons that you use. Discord also shows me messages that mention "
                "me or are sent to me, and I neither use nor keep those."
            ),
            _("Servers where you play see your daily results, unless you turn Rankings off in /settings."),
            _("Their admins can also see each result's tries, undos, time, pasted moves and replay."),
        ],
        [
            [
                button(in_context("button", "Export"), "export", ButtonStyle.primary),
                button(in_context("button", "Delete"), "delete", ButtonStyle.danger),
            ]
        ],
    )


def confirmation() -> Screen:
    return panel(
        _("Delete all your data?"),
        [
            _("Your games, settings, streaks and rankings in every server will go. This can't be undone."),
            _("A server that has hidden you from its rankings keeps your id, so that you stay hidden."),
            _("If you have had help today, or begun the Mini, a new win today counts as aided."),
        ],
        [
            [
                # The refusal lies where Delete was, so a doubled tap deletes nothing.
                button(in_context("button", "No, keep my data"), "privacy"),
                button(in_context("button", "Delete everything"), "delete:1", ButtonStyle.danger),
            ]
        ],
    )


def deleted() -> Screen:
    return panel(
        _("Your data is deleted"),
        [
            _("I'm taking your name off daily posts and challenges, wherever Discord lets me edit them."),
            _("Boards and results that you showed stay in their channels. Backups expire in time."),
            _("You can start afresh with /play."),
        ],
    )


def export_screen(export: Export) -> Screen:
    return Screen(content=_("Here is everything that I store about you."), download=Upload(*export))
