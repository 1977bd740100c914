"""Commands typed or pasted whole, such as `/play deal:2`. Discord runs these; the preview only its menu's."""

import re

from discord import AppCommandOptionType, app_commands
from discord.ext import commands


def read_command(bot: commands.AutoShardedBot, text: str) -> tuple[str, dict[str, object]] | None:
    """Return the command's name and options, or None if the text is only chat."""
    words = re.fullmatch(r"/(\w+)(.*)", text.strip(), re.DOTALL)
    command = bot.tree.get_command(words[1].lower()) if words else None
    if not words or not isinstance(command, app_commands.Command):
        return None
    kinds = {parameter.name: parameter.type for parameter in command.parameters}
    if not kinds:
        return command.name, {}
    unnamed, *named = re.split(rf"\s({'|'.join(kinds)}):", words[2])
    # As in Discord, text with no name goes to the first option.
    given = {next(iter(kinds)): unnamed} | dict(zip(named[::2], named[1::2], strict=True))
    return command.name, {
        name: _value(kinds[name], text.strip()) for name, text in given.items() if text.strip()
    }


def _value(kind: AppCommandOptionType, text: str) -> object:
    if kind is AppCommandOptionType.integer and re.fullmatch(r"\d{1,18}", text):
        return int(text)
    if kind is AppCommandOptionType.boolean:
        return {"true": True, "false": False}.get(text.lower(), text)
    return text
