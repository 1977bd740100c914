"""Seeing a player's record in whole games."""

from dataclasses import dataclass

from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.feature import registry
from bastion.core.preferences import preferences_of
from bastion.core.scores import Streak
from bastion.engine.rules import Variant
from bastion.features.practice import records
from bastion.features.practice.deal_mode import DealMode
from bastion.features.practice.views import Record, Result
from bastion.features.rankings import champions, streaks
from bastion.services.registry import services

_BEST = 3


@dataclass(frozen=True)
class SeeRecord(Command[Record]):
    variant: Variant = Variant.BASTION

    async def run(self, context: Context) -> Record:
        await context.announce_wait()
        db, player_id, results = context.db, context.player.id, await _results(context, self.variant)
        has_a_daily = self.variant is Variant.BASTION
        return Record(
            self.variant,
            results,
            Streak.of(result.win is not None for result in results),
            records.by_merit(results)[:_BEST],
            await streaks.of_player(context) if has_a_daily else None,
            await champions.titles_of(db, player_id, context.clock()) if has_a_daily else [],
            await preferences_of(db, player_id),
        )


class SeeWhatWasPlayed(Command[dict[Variant, int]]):
    """Count the finished games of each kind."""

    async def run(self, context: Context) -> dict[Variant, int]:
        await context.announce_wait()
        return {variant: len(await _results(context, variant)) for variant in Variant}


async def _results(context: Context, variant: Variant) -> list[Result]:
    secrets = await services(context).calendar.secret_deals()
    modes = registry(context).modes
    kinds = [name for name, mode in modes.items() if isinstance(mode, DealMode) and mode.is_in_records]
    first_open = await context.first_open_day()
    return await records.results(context.db.reports, context.player.id, variant, first_open, secrets, kinds)
