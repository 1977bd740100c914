"""Seeing a player's record in whole games."""

from dataclasses import dataclass

from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.feature import Registry
from bastion.core.preferences import preferences_of
from bastion.core.scores import Streak
from bastion.engine.rules import Variant
from bastion.features.practice import records
from bastion.features.practice.deal_mode import DealMode
from bastion.features.practice.env import PracticeEnv
from bastion.features.practice.views import Record
from bastion.features.rankings import champions, rankings

_BEST = 3


@dataclass(frozen=True)
class SeeRecord(Command[Record]):
    variant: Variant = Variant.BASTION

    async def run(self, context: Context) -> Record:
        await context.announce_wait()
        db, player_id, secrets = (
            context.db,
            context.player.id,
            await context.env(PracticeEnv).calendar.secret_deals(),
        )
        kinds = [
            name
            for name, mode in context.env(Registry).modes.items()
            if isinstance(mode, DealMode) and mode.is_in_records
        ]
        results = await records.results(
            db.reports, player_id, self.variant, await context.first_open_day(), secrets, kinds
        )
        has_a_daily = self.variant is Variant.BASTION
        return Record(
            self.variant,
            results,
            Streak.of(result.win is not None for result in results),
            records.by_merit(results)[:_BEST],
            await rankings.streak(context) if has_a_daily else None,
            await champions.titles_of(db, player_id, context.clock()) if has_a_daily else [],
            await preferences_of(db, player_id),
        )
