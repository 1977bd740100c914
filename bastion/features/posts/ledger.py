"""Each server's posts: which of them the news has made out of date."""

from datetime import UTC, date, datetime

from bastion.core.changes import Change
from bastion.core.days import ONE_DAY
from bastion.core.events import (
    Event,
    ParChanged,
    PlayerDeleted,
    PlayerHidden,
    PlayerJoined,
    PlayerLeft,
    ServerChanged,
    SettingChanged,
)
from bastion.engine.position import Variant
from bastion.features.posts.views import Post
from bastion.features.rankings import champions
from bastion.features.rankings.events import DayWon, MiniSolved, ResultStruck
from bastion.features.rankings.views import Period
from bastion.features.servers import settings
from bastion.features.servers.views import Server
from bastion.features.together.events import GroupBoardChanged
from bastion.services import messages
from data import posts
from data.database import Session
from data.messages import naming
from data.posts import StoredPost

GATHER_SECONDS = 30  # for which news gathers before a post or its thread shows it
REFUSALS_BEFORE_PAUSE = 8
POSTS_KEPT = 35  # enough to tell a month's first
_RECENT = champions.UNSETTLED + ONE_DAY  # older posts are edited only to take a player off


def post_of(stored: StoredPost) -> Post:
    sent_at = datetime.fromtimestamp(stored.sent_at, UTC)
    return Post(stored.server_id, stored.day, stored.channel_id, sent_at, stored.message_id, stored.is_void)


async def begin(db: Session, server: Server, day: date, now: int) -> None:
    last = await posts.last(db, server.id, day - ONE_DAY)
    week, month = (last is None or last.day < period.days(day)[0] for period in (Period.WEEK, Period.MONTH))
    await posts.begin(db, server.id, day, server.channel_id, now, (week, month))


async def on_event(change: Change, event: Event) -> None:
    """Refresh the posts that news changes. Those that name a player who is removed are refreshed anyway."""
    db, today = change.db, change.now.date()
    match event:
        case DayWon(player_id, day) | MiniSolved(player_id, day):
            found = await posts.in_servers_of(db, player_id, day, day + ONE_DAY)
        case ServerChanged(server_id):  # an admin is watching, so it does not wait for more news
            await messages.refresh_all(
                change, await posts.in_server(db, server_id, await _today_in(change, server_id))
            )
            return
        case PlayerJoined(_, server_id) | GroupBoardChanged(server_id):
            found = await posts.in_server(db, server_id, await _today_in(change, server_id))
        case PlayerHidden(player_id, server_id) | PlayerLeft(player_id, server_id):
            found = await posts.in_server(db, server_id, today - _RECENT)
            found += await posts.counting(db, player_id, server_id)
        case ResultStruck(player_id, server_id, day):
            found = await posts.in_server(db, server_id, max(day, today - POSTS_KEPT * ONE_DAY))
            found += await naming(db, player_id, server_id)
        case PlayerDeleted(player_id) | SettingChanged(player_id, "rankings"):
            found = await posts.in_servers_of(db, player_id, today - _RECENT)
            found += await posts.counting(db, player_id)
        case ParChanged(Variant.BASTION, number):
            found = await posts.of_deal(db, number)
        case _:
            return
    await messages.refresh_all(change, set(found), GATHER_SECONDS)


async def _today_in(change: Change, server_id: int) -> date:
    return (await settings.load(change.db, server_id)).zone.today(change.now)
