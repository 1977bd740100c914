"""What the daily deal registers with the core."""

from bastion.core.boards import show
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.days import ONE_DAY, open_days
from bastion.core.events import Event, PlayerDeleted
from bastion.core.feature import Feature
from bastion.core.refusals import Refusal
from bastion.engine.rules import Variant
from bastion.features.daily.commands import has_rehearsed, open_daily
from bastion.features.daily.mode import DAILY, PAST_DAILY
from bastion.features.daily.refusals import DailyRefusal
from bastion.features.practice.events import HelpTaken
from bastion.features.practice.refusals import SecretDeal
from bastion.features.rankings.events import DayBegun
from bastion.features.rankings.views import Contest
from bastion.services import marks
from bastion.services.registry import services
from data import advice, deals


async def on_event(change: Change, event: Event) -> None:
    """Keep help with an open or coming day's deal through a deletion."""
    db = change.db
    match event:
        case DayBegun(player_id, day) if await marks.is_marked(db, player_id, Contest.DEAL, day):
            if deal := await deals.daily(db, day):
                await change.publish(HelpTaken(player_id, Variant.BASTION, deal))
        case PlayerDeleted(player_id):
            day = min(open_days(change.now))
            while (deal := await deals.daily(db, day)) or day in open_days(change.now):
                if deal and (
                    await advice.has_had_help(db, player_id, Variant.BASTION, deal)
                    or await has_rehearsed(db, player_id, deal)
                ):
                    await marks.leave(db, player_id, Contest.DEAL, day)
                day += ONE_DAY


async def _prepare_deals(context: Context) -> None:
    services(context).calendar.prepare_ahead()


async def _to_todays_daily(context: Context, secret: SecretDeal) -> Refusal:
    if (await services(context).calendar.secret_deals()).get(secret.deal) != context.today:
        return secret
    return Refusal(
        DailyRefusal.IS_TODAYS_DAILY, board=await show(context, await open_daily(context, context.today))
    )


DAILY_DEALS = Feature(
    export=(),  # its games and wins are in the exports of accounts and rankings
    listeners=[on_event],
    modes=[DAILY, PAST_DAILY],
    hourly=[_prepare_deals],
    redirects={SecretDeal: _to_todays_daily},
)
