"""What rankings register with the core."""

from bastion.core.context import Context
from bastion.core.days import open_days
from bastion.core.feature import Feature
from bastion.features.rankings import champions, fair_play, results, streaks
from data.rankings import win_facts
from data.rankings.results import EXPORT


async def _forget_old_marks(context: Context) -> None:
    await win_facts.forget_spoiled(context.db, open_days(context.clock())[0])


RANKINGS = Feature(
    export=EXPORT,
    listeners=[results.on_event, champions.on_event, fair_play.on_event, streaks.on_event],
    hourly=[_forget_old_marks],
)
