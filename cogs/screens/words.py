"""Phrases that several messages share."""

from datetime import date, datetime

from bastion.engine.position import Variant
from bastion.play.deal_book import Par
from bastion.play.game import Game, Kind
from bastion.play.lessons import LESSONS
from bastion.play.rankings import Standing

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}" + ("" if number == 1 else "s")


def mention(user_id: int) -> str:
    """Discord fills in the name. Nothing that the bot sends may ping a user."""
    return f"<@{user_id}>"


def mentions(user_ids: list[int], most: int) -> str:
    return ", ".join(map(mention, user_ids[:most])) + (" and others" if len(user_ids) > most else "")


def moment(when: datetime | int, style: str) -> str:
    """A time that each reader sees in their own zone."""
    return f"<t:{int(when.timestamp()) if isinstance(when, datetime) else when}:{style}>"


def day_name(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def deal_name(variant: Variant, deal: int) -> str:
    return f"{variant.title()} · deal {deal}"


def game_name(game: Game) -> str:
    if game.kind is Kind.LESSON:
        return f"Lesson {game.deal} of {len(LESSONS)} · {LESSONS[game.deal - 1].title}"
    if game.day:
        return f"Daily · {day_name(game.day)}" + ("" if game.is_today else f" · deal {game.deal}")
    return deal_name(game.variant, game.deal)


def score(moves: int, aided: bool, par: Par | None = None) -> str:
    return count(moves, "move") + (f" ({par})" if par else "") + (", aided" if aided else "")


def standing_line(standing: Standing, *, in_points: bool = False) -> str:
    # The backslash keeps Discord from renumbering ties as a list.
    place = _MEDALS.get(standing.place, f"{standing.place}\\.")
    if in_points:
        result = f"{count(round(standing.points), 'point')} in {count(standing.days, 'day')}"
    else:
        result = score(standing.moves, standing.aided)
    return f"{place} {mention(standing.player_id)} · {result}"
