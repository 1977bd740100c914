"""What /privacy says."""

import re

from discord import ButtonStyle
from discord.utils import escape_markdown

from bastion.features.accounts.views import Export
from bastion.features.home.views import Destination
from bastion.words import _, in_context, plural
from cogs.home.destinations import destination_button
from cogs.kit.links import link_button, link_text
from cogs.kit.navigation import menu_button
from cogs.kit.operator import Operator
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, Upload, button


def overview(operator: Operator) -> Screen:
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
            "",
            contact_line(operator),
        ],
        [
            [
                button(in_context("button", "Export"), "export", ButtonStyle.primary),
                button(in_context("button", "Delete"), "delete", ButtonStyle.danger),
            ],
            [policy_button(operator), menu_button()],
        ],
    )


def policy(operator: Operator) -> Screen:
    """Return the substance of docs/privacy-policy.md, for a bot whose operator has published no policy."""
    return panel(
        _("Privacy policy"),
        [
            _("I store your Discord id, name, settings, games and results, to run your games and rankings."),
            _("Servers where you play see your name and results, unless you turn Rankings off in /settings."),
            _("Nothing is sold, or passed to anyone but Discord. I DM you only if you ask for a reminder."),
            "",
            _("Your data is deleted after two years without use. /privacy exports or deletes it now."),
            _("A server's data is deleted when an admin asks, or 30 days after I am removed from it."),
            plural(
                "Deleted data stays in backups for {count} more day.",
                "Deleted data stays in backups for {count} more days.",
                operator.backup_days,
            ),
            "",
            contact_line(operator),
            *([link_text(operator.privacy_url)] if operator.privacy_url else []),
        ],
        [[button(in_context("button", "Back"), "privacy"), menu_button()]],
    )


def policy_button(operator: Operator) -> Control:
    label = in_context("button", "Privacy policy")
    published = link_button(label, operator.privacy_url) if operator.privacy_url else None
    return published or button(label, "policy")


def contact_line(operator: Operator) -> str:
    if not operator.contact:
        return _(
            "To report a problem, message {username} on Discord, who runs this bot.",
            username=escape_markdown(operator.username),
        )
    is_link = re.fullmatch(r"https?://[^\s<>]+", operator.contact)
    contact = link_text(operator.contact) if is_link else escape_markdown(operator.contact)
    return _("To report a problem, contact {contact}", contact=contact)


def confirmation() -> Screen:
    return panel(
        _("Delete all your data?"),
        [
            _("Your games, settings, streaks and rankings in every server will go. This can't be undone."),
            _("A server that has hidden you from its rankings keeps your id, so that you stay hidden."),
            _("You get no second try: for today, help, Mini misses, races and struck results still count."),
            _("For that I keep a hash of your id, for three days at most."),
        ],
        [
            [
                # The refusal lies where Delete was, so a doubled tap deletes nothing.
                button(in_context("button", "Cancel"), "privacy"),
                button(in_context("button", "Delete everything"), "delete:1", ButtonStyle.danger),
            ]
        ],
    )


def deleted() -> Screen:
    return panel(
        _("Your data is deleted"),
        [
            _("I'm taking your name off posts, shares, races and challenges, wherever I can edit them."),
            _("Boards that you played in public stay in their channels. Backups expire in time."),
        ],
        [[destination_button(Destination.MINI), menu_button()]],
    )


def export_screen(export: Export) -> Screen:
    return Screen(content=_("Here is everything that I store about you."), download=Upload(*export))
