"""The `day` option of a command."""

from contextlib import suppress
from datetime import date, timedelta

from discord import Interaction, app_commands

from bastion.core.commands.time import Today
from bastion.core.refusals import Refusal
from bastion.words import speaking
from bastion.words.days import UnreadableDay, day_name, read_day
from cogs.kit.boundary import CannotDo
from cogs.kit.dispatcher import Dispatcher
from cogs.kit.screen import MENU_LENGTH

_DAYS_SUGGESTED = 366


async def typed_day(dispatcher: Dispatcher, interaction: Interaction, text: str | None) -> date | None:
    if text is None:
        return None
    try:
        return read_day(text, await dispatcher.ask(interaction, Today()), str(interaction.locale))
    except UnreadableDay as error:
        raise CannotDo(str(error)) from None


async def suggest_days(
    dispatcher: Dispatcher, interaction: Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    with suppress(Refusal), speaking(await dispatcher.language(interaction)):
        today, part, days = await dispatcher.ask(interaction, Today()), typed.strip().lower(), []
        with suppress(UnreadableDay):
            days.append(read_day(typed, today, str(interaction.locale)))
        past = (today - timedelta(back) for back in range(_DAYS_SUGGESTED))
        days += [day for day in past if part in f"{day} {day_name(day).lower()}"]
        return [
            app_commands.Choice(name=day_name(day), value=str(day))
            for day in [*dict.fromkeys(days)][:MENU_LENGTH]
        ]
    return []
