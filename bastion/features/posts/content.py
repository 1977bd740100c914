"""What a day's post says."""

import zlib
from datetime import date

from bastion.core.context import Context
from bastion.core.days import ONE_DAY, end_everywhere
from bastion.engine import puzzles as making
from bastion.engine.puzzles import Puzzle
from bastion.features.posts import finishers, story
from bastion.features.posts.views import MOST_NAMED, DailyPost
from bastion.features.rankings import champions, rankings
from bastion.features.rankings.views import Contest, Period
from bastion.features.servers.views import Server
from bastion.features.together.commands import OpenBoards
from bastion.services.registry import services
from data import puzzles
from data.posts import StoredPost


async def prepare(context: Context, server_id: int, day: date) -> None:
    """Make the day's deal and Mini, if they are not stored yet."""
    await services(context).calendar.deal_of(day)
    await _mini_of(context, server_id, day)


async def read_post(context: Context, server: Server, post: StoredPost) -> DailyPost:
    db, now, calendar = context.db, context.clock(), services(context).calendar
    day, daily, crownings = post.day, await calendar.deal_of(post.day), []
    for period, is_opened in ((Period.MONTH, post.opens_month), (Period.WEEK, post.opens_week)):
        crownings += await champions.latest(db, server.id, period, day) if is_opened else []
    pictured = zlib.crc32(repr([each.standings for each in crownings]).encode()) if crownings else 0
    recap, ended = await story.recap(db, calendar, server.id, day - ONE_DAY), end_everywhere(day - ONE_DAY)
    return DailyPost(
        server=server,
        day=day,
        edition=post.edition,
        ends_at=server.zone.end_of(day),
        position=(await _mini_of(context, server.id, day)).position,
        difficulty=daily.difficulty,
        par=daily.par,
        players=await rankings.players(db, server.id, day),
        top=await rankings.top(db, server.id, Contest.DEAL, day, MOST_NAMED),
        mini=await finishers.best(db.reports, server.id, day),
        recap=recap,
        solution_at=int(ended.timestamp()) if recap and now < ended else None,
        crownings=crownings,
        pictured=pictured,
        is_picture_stale=pictured != post.pictured,
        group_boards=() if day < server.zone.today(now) else await OpenBoards(server.id).run(context),
    )


async def _mini_of(context: Context, server_id: int, day: date) -> Puzzle:
    while (puzzle := await finishers.stored_mini(context.db, day)) is None:
        made = await services(context).workers.run(server_id, making.mini, day)
        await puzzles.add_mini(context.db, day, made.write())
    return puzzle
