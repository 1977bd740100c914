"""A page of a server's leaderboard."""

from bastion.play.rankings import Period, Ranking, Streak
from cogs.kit.clicks import click_id
from cogs.kit.screen import Screen, button, menu, option
from cogs.screens.panel import panel
from cogs.screens.words import count, standing_line

PERIOD_NAMES = {
    Period.TODAY: "Today",
    Period.YESTERDAY: "Yesterday",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.ALL_TIME: "All time",
}


def streak_words(streak: Streak) -> str:
    return f"{count(streak.current, 'day')} (best {streak.best})"


def leaderboard_screen(period: Period, ranking: Ranking, streak: Streak) -> Screen:
    in_points, own = not period.is_one_day, ranking.own
    lines = [standing_line(standing, in_points=in_points) for standing in ranking.standings]
    if own and own not in ranking.standings:
        lines += ["…", standing_line(own, in_points=in_points)]
    if own:
        place = f"You are in place {own.place} of {ranking.total:,}."
    else:
        place = "You aren't ranked here. Win the /daily in this server, with Rankings on in /settings."
    rule = (
        "A day is worth 100 × par ÷ moves, halved if aided."
        if in_points
        else "Unaided first, then fewest moves."
    )
    page, pages = ranking.page, ranking.pages
    paging = [
        button("Previous", click_id("page", period, max(page - 1, 0)), enabled=page > 0),
        button(f"{page + 1}/{pages}", "idle:page", enabled=False),
        button("Next", click_id("page", period, page + 1), enabled=page + 1 < pages),
    ]
    periods = [option(name, each, chosen=each is period) for each, name in PERIOD_NAMES.items()]
    return panel(
        f"Leaderboard · {PERIOD_NAMES[period]}",
        [*(lines or ["No wins yet."]), "", place, f"Your streak: {streak_words(streak)}", f"-# {rule}"],
        [[menu("Period", "period", periods)], paging if pages > 1 else []],
    )
