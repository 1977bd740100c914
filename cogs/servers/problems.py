"""Why a post failed, or a role cannot be given, in words for a server's admins."""

from enum import Enum, auto

from bastion.features.servers.views import Cause, Failure
from bastion.words import _, later

NEEDS_TWO_FACTORS = 60003  # Discord's code

_PERMISSIONS = {
    "view_channel": later("View Channel"),
    "send_messages": later("Send Messages"),
    "send_messages_in_threads": later("Send Messages in Threads"),
    "create_public_threads": later("Create Public Threads"),
    "embed_links": later("Embed Links"),
    "attach_files": later("Attach Files"),
    "read_message_history": later("Read Message History"),
}
_CAUSES = {
    Cause.CHANNEL_DELETED: later("The channel has been deleted."),
    Cause.NOT_A_TEXT_CHANNEL: later("{channel} isn't a text channel or a thread."),
    Cause.MISSING_PERMISSIONS: later("In {channel} I am missing: {permissions}."),
    Cause.THREAD_UNSEEN: later(
        "I can't get into the thread {channel}. If it is private, mention me in it. "
        "If not, let me view the channel that it is in."
    ),
    Cause.NOT_IN_THREAD: later("{channel} is a private thread that I'm not in. Mention me in it to add me."),
    Cause.THREAD_LOCKED: later("The thread is locked. Unlock it, or give me Manage Threads."),
    Cause.TAKES_NO_THREADS: later("A post in {channel} can't have a thread. Choose a text channel."),
    Cause.FORBIDDEN: later(
        "Discord refused me permission (code {code}). Check my permissions in the channel."
    ),
    Cause.DISCORD_ERROR: later("Discord answered with error {status} (code {code})."),
    Cause.UNREACHABLE: later("I couldn't reach Discord."),
    Cause.BUSY: later("I was too busy."),
    Cause.DATABASE_DOWN: later("I couldn't reach my database."),
    Cause.DISK_FULL: later("My disk was full."),
    Cause.SURPRISE: later("Something went wrong on my side."),
}


class Bar(Enum):
    """What keeps the bot from giving members a role."""

    NOT_GIVABLE = auto()
    GRANTS_PERMISSIONS = auto()
    NO_MANAGE_ROLES = auto()
    ABOVE_MINE = auto()
    NOT_ALLOWED = auto()


_BARS = {
    Bar.NOT_GIVABLE: later("I can't give {role}: Discord manages it. Choose a plain role."),
    Bar.GRANTS_PERMISSIONS: later("I won't give {role}: it grants permissions. Choose a role with none."),
    Bar.NO_MANAGE_ROLES: later("To give {role}, I need the Manage Roles permission."),
    Bar.ABOVE_MINE: later("To give {role}, I need my own role moved above it."),
    Bar.NOT_ALLOWED: later("I won't give {role} until an admin allows it in /setup."),
}


def failure_words(failure: Failure) -> str:
    values = failure.values
    if failure.cause is Cause.IN_WORDS:
        return str(values["words"])
    permissions = ", ".join(_(_PERMISSIONS[flag]) for flag in values.get("permissions", ()))
    worded = values | {"channel": f"<#{values.get('channel_id')}>", "permissions": permissions}
    return _(_CAUSES[failure.cause], **worded)


def bar_words(bar: Bar, role: str) -> str:
    return _(_BARS[bar], role=role)


def two_factor_words() -> str:
    return _(
        "This server requires two-factor authentication to manage roles. "
        "Ask whoever runs this bot to turn it on for their Discord account."
    )
