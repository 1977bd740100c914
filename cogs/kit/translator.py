"""Commands' descriptions, and the names of their choices, in each language of Discord's picker."""

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Where

from bastion.words import language_for, speaking, translate

# Commands and options keep their English names, so that a message can name one to any reader.
_TRANSLATED = (
    Where.command_description,
    Where.group_description,
    Where.parameter_description,
    Where.choice_name,
)


class CommandTranslator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        with speaking(language_for(locale)):
            translated = translate(string.message)
        return None if translated == string.message else translated
