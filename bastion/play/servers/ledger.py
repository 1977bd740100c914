"""Each server's posts: what they say, and which of them the news has made out of date."""

from datetime import UTC, date, datetime, timedelta

from bastion.engine.aids import collect
from bastion.engine.deals import deal
from bastion.engine.position import Variant
from bastion.play.changes import Change
from bastion.play.events import (
    DayBegun,
    DayWon,
    Event,
    ParChanged,
    PlayerDeleted,
    PlayerHidden,
    PlayerJoined,
    ServerLeft,
    SettingChanged,
)
from bastion.play.servers import rankings
from bastion.play.servers.calendar import ONE_DAY, Calendar, end_of
from bastion.play.views.schedule import Bulletin, Post, Recap, Server
from data import posts, servers
from data.database import Database, Session
from data.posts import StoredPost
from data.rankings import server_streak

REFUSALS_BEFORE_PAUSE = 8
RECENT = timedelta(days=7)  # older posts are edited only to take a name off
_TOP = 3
_RECAPPED = 20


async def hear(change: Change, event: Event) -> None:
    db, today = change.db, change.now.date()
    match event:
        case DayBegun(player_id) | DayWon(player_id) | PlayerJoined(player_id):
            await posts.outdate_since(db, player_id, today)
        case PlayerHidden(player_id) | PlayerDeleted(player_id) | SettingChanged(player_id, "rankings"):
            await posts.outdate_since(db, player_id, today - RECENT)
            await posts.outdate_naming(db, player_id)
        case ParChanged(Variant.BASTION, number):
            await posts.outdate_for_deal(db, number)
        case ServerLeft(server_id):
            await servers.forget(db, server_id)


async def server(db: Session, server_id: int) -> Server | None:
    stored = await servers.get(db, server_id)
    return Server(*stored) if stored else None


def post_of(stored: StoredPost) -> Post:
    sent_at = datetime.fromtimestamp(stored.sent_at, UTC)
    return Post(stored.server_id, stored.day, stored.channel_id, sent_at, stored.message_id)


async def bulletin(db: Database, calendar: Calendar, server: Server, day: date) -> Bulletin:
    """What that day's post should say now. Whoever it may name is noted, to find it by later."""
    daily, yesterday, recap = await calendar.deal_of(day), day - ONE_DAY, None
    if await rankings.players(db, server.id, yesterday):
        recap = Recap(
            await rankings.top(db, server.id, yesterday, _RECAPPED),
            (await calendar.deal_of(yesterday)).par,
            await server_streak(db.reports, server.id, yesterday),
        )
    players, top = await rankings.players(db, server.id, day), await rankings.top(db, server.id, day, _TOP)
    if named := top.standings + (recap.ranking.standings if recap else []):
        await posts.add_names(db, server.id, day, {standing.player_id for standing in named})
    position = collect(deal(daily.deal))[0]
    return Bulletin(server, day, end_of(day), position, daily.difficulty, daily.par, players, top, recap)
