"""Discord's own ways to show a person, a time and a place in a ranking."""

from datetime import datetime

from bastion.play.views.scores import Score, Standing
from bastion.words import _, plural
from bastion.words.scores import score_words

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def mention(user_id: int) -> str:
    """Discord fills in the name. Nothing that the bot sends may ping a user."""
    return f"<@{user_id}>"


def mentions(user_ids: list[int], most: int) -> str:
    names = ", ".join(map(mention, user_ids[:most]))
    return _("{names} and others", names=names) if len(user_ids) > most else names


def moment(when: datetime | int, style: str) -> str:
    """A time that each reader sees in their own zone."""
    return f"<t:{int(when.timestamp()) if isinstance(when, datetime) else when}:{style}>"


def place_mark(place: int) -> str:
    # The backslash keeps Discord from renumbering ties as a list.
    return _MEDALS.get(place, f"{place}\\.")


def standing_line(standing: Standing, *, in_points: bool = False) -> str:
    if in_points:
        points = plural("{count} point", "{count} points", round(standing.points))
        result = plural("{points} in {count} day", "{points} in {count} days", standing.days, points=points)
    else:
        result = score_words(Score(standing.aided, standing.moves))
    return f"{place_mark(standing.place)} {mention(standing.player_id)} · {result}"
