"""Drawing each kind of screen, by running the real bot in a simulator on a scratch database.

Members run every slash command and then press every kind of control that they meet, so a new screen is found
by itself. One that needs a game in a certain state needs a scene. A test fails if any screen is not reached.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, cast

import simcord

from bot.client import BastionBot
from bot.problems import Problem
from bot.rehearsal import scenes
from bot.rehearsal.club import Club
from bot.rehearsal.exploring import explore
from bot.rehearsal.samples import Sample
from bot.settings import Settings
from bot.signals import stop_requested
from cogs.table import TableAddress, TableCog

# The next day ends a week and a month. Both are long past, so no screen gives away a move of an open date.
_SUNDAY = datetime(2026, 5, 31, scenes.HOUR, 30, tzinfo=UTC)
_ANY_TABLE = "https://table.example.org"


async def take_tour(folder: Path, languages: Sequence[str], settings: Settings) -> dict[str, list[Sample]]:
    """Return a sample of each kind of screen, by language. `settings` gives the links that they show."""
    stop = stop_requested()
    bot = BastionBot(
        folder / "rehearsal.sqlite3", shard_count=1, workers=1, operator=settings.operator, has_table=True
    )
    env = _QuickEnv(bot, settle_timeout=120)
    env.backend.advance_clock((_SUNDAY - env.now()).total_seconds())
    locales: dict[str, str] = {}
    env.backend.subscribers.append(lambda event, payload: _set_locale(event, payload, locales))
    try:
        await env.start()
        with env.time_context():
            table = TableAddress(settings.table_url or _ANY_TABLE, is_an_activity=True)
            cast(TableCog, bot.get_cog(TableCog.__name__)).turn_on(table)
            await env.settle()
            clubs = [Club(env, bot, language, stop) for language in languages]
            locales |= {str(club.guild.id): club.language for club in clubs}
            await _play(env, clubs)
            if bot.kit.boundary.outcomes["error"]:
                raise Problem("Drawing a screen failed, with the error above. That is a bug in Bastion.")
            return {club.language: club.samples for club in clubs}
    finally:
        try:
            await env.shutdown()
        finally:
            await bot.release()


class _QuickEnv(simcord.Env):
    async def _settle_internal(self, **options: Any) -> None:
        """Look more often for the bot to be idle. At SimCord's 50 ms, the tour would mostly sleep."""
        options["idle"] = 0.005
        await super()._settle_internal(**options)


def _set_locale(event: str, payload: Mapping[str, Any], locales: Mapping[str, str]) -> None:
    """SimCord's own interactions all come from en-US."""
    if event == "INTERACTION_CREATE" and (locale := locales.get(payload.get("guild_id", ""))):
        locale = {"en": "en-US", "es": "es-ES"}.get(locale, locale)
        cast(dict[str, Any], payload).update(locale=locale, guild_locale=locale)


async def _play(env: simcord.Env, clubs: list[Club]) -> None:
    await _wait(env, clubs, timedelta(seconds=30), "hello")
    regulars = {club: await scenes.first_day(club) for club in clubs}
    await _wait(env, clubs, timedelta(minutes=2), "the post")
    env.backend.clock._epoch += timedelta(days=1)  # SimCord's own way would run every timer of that day
    await _wait(env, clubs, timedelta(minutes=6), "the next day")
    await _explore(clubs, lambda club: scenes.for_members(club, regulars[club]))
    await _wait(env, clubs, timedelta(minutes=6), "minutes later")
    await _explore(clubs, lambda club: scenes.for_admins(club, regulars[club]))
    await _wait(env, clubs, timedelta(minutes=2), "after a deletion")


async def _wait(env: simcord.Env, clubs: list[Club], gap: timedelta, name: str) -> None:
    await env.advance_time(gap.total_seconds())
    for club in clubs:
        club.look(name)


async def _explore(clubs: list[Club], scenes_for: Callable[[Club], list[scenes.Scene]]) -> None:
    """The first club tries everything. The rest leave out what led it to nothing new."""
    first, *rest = clubs
    useless = await explore(first, scenes_for(first))
    for club in rest:
        club.controls_met |= useless
        await explore(club, scenes_for(club))
