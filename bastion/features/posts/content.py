"""What a day's post says."""

from datetime import date

from bastion.core.context import Context
from bastion.core.days import is_still_open
from bastion.engine import puzzles as making
from bastion.engine.puzzles import Puzzle
from bastion.features.posts.views import DailyPost
from bastion.features.rankings import champions, rankings, streaks
from bastion.features.rankings.views import Contest, Period
from bastion.features.results import finishers
from bastion.features.results.views import MOST_NAMED
from bastion.features.servers.views import Server
from bastion.features.together.commands import open_boards
from bastion.services.registry import services
from data import puzzles
from data.posts import StoredPost


async def prepare(context: Context, server_id: int, day: date) -> None:
    """Make the day's deal and Mini, if they are not stored yet."""
    await services(context).calendar.deal_of(day)
    await _mini_of(context, server_id, day)


async def read_post(context: Context, server: Server, post: StoredPost) -> DailyPost:
    """Return what that post should say now."""
    db, day, now = context.db, post.day, context.clock()
    daily, mini = await services(context).calendar.deal_of(day), await _mini_of(context, server.id, day)
    is_over, crownings = day < server.zone.today(now), []
    for period, is_opened in ((Period.MONTH, post.opens_month), (Period.WEEK, post.opens_week)):
        crownings += await champions.latest(db, server.id, period, day) if is_opened else []
    return DailyPost(
        server=server,
        day=day,
        edition=post.edition,
        is_over=is_over,
        is_secret=is_still_open(day, now),
        streak=await streaks.of_server(db, server.id, day),
        position=mini.position,
        mini_par=mini.par,
        mini=await rankings.top(db, server.id, Contest.MINI, day, MOST_NAMED),
        hardest_step=await finishers.hardest_step(db.reports, server.id, day) if is_over else None,
        difficulty=daily.difficulty,
        par=daily.par,
        deal=await rankings.top(db, server.id, Contest.DEAL, day, MOST_NAMED),
        crownings=crownings,
        group_boards=() if is_over else await open_boards(context.db, server.id),
        is_picture_stale=post.pictured != 0,
    )


async def _mini_of(context: Context, server_id: int, day: date) -> Puzzle:
    while (puzzle := await finishers.stored_mini(context.db, day)) is None:
        made = await services(context).workers.make(server_id, making.mini, day)
        await puzzles.add_mini(context.db, day, made.write())
    return puzzle
