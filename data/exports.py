"""Everything that is kept about a player, a page at a time."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from data.database import Session
from data.expiry import DAYS_RUN

Entry = dict[str, object]  # untyped, so that a damaged row can be exported too

_PAGE = 200


class Section(NamedTuple):
    name: str
    columns: str  # the first is unique among the player's rows, and gives their order
    source: str


def _numbered(table: str, columns: str) -> Section:
    """For rows that no one column tells apart."""
    rows = f"""SELECT row_number() OVER (ORDER BY {columns}) AS number, {columns}
               FROM {table} WHERE player_id = $1"""
    return Section(table, f"number, {columns}", f"({rows}) AS numbered WHERE TRUE")


_OF_GAMES = "JOIN games ON games.id = game_id WHERE player_id = $1"
SECTIONS = (
    Section(
        "games",
        """id, kind, state, variant, deal, day, memo, take_back, challenge_id, asked_difficulty, server_id,
           is_public, shared_in AS shared_in_channel_id, started_at, ended_at, hints, undos, was_aided,
           best_moves, best_aided, best_line, dealt, position, played, undone""",
        "games WHERE player_id = $1",
    ),
    Section("hint_plans", "game_id, deal, plans.position, line", f"plans {_OF_GAMES}"),
    Section("reviews", "game_id, line, notes", f"reviews {_OF_GAMES}"),
    _numbered("help", "variant, deal")._replace(name="helped_with"),
    Section("daily_wins", "day, moves, aided, in_time, won_at", "daily_wins WHERE player_id = $1"),
    Section(
        "challenges_shared",
        "id, variant, deal, server_id, channel_id, message_id",
        "challenges WHERE player_id = $1",
    ),
    Section("challenge_wins", "challenge_id, moves, aided", "challenge_wins WHERE player_id = $1"),
    Section("mini_wins", "day, misses, aided, in_time, won_at", "mini_wins WHERE player_id = $1"),
    Section("puzzle_rating", "rating, deviation, volatility", "puzzle_ratings WHERE player_id = $1"),
    Section(
        "puzzle_tries", "number, is_pending, is_won, idea, rating, gain", "puzzle_tries WHERE player_id = $1"
    ),
    Section("slips", "game_id, line, puzzle != '' AS made_a_puzzle", f"slips {_OF_GAMES}"),
    Section("races", "race_id, ends_at, solved, misses", "racers WHERE player_id = $1"),
    _numbered("seats", "is_link, server_id, language, expires_at")._replace(name="table_seats"),
    Section(
        "profile",
        f"id, name, username, zone AS time_zone, {DAYS_RUN} - last_seen AS days_idle",
        "players WHERE id = $1",
    ),
    _numbered("results", "server_id, day, contest, score, aided, points, won_at, entered_on, struck"),
    _numbered("win_facts", "day, contest, score, aided, tries, undos, seconds, list_moves, played"),
    _numbered("titles", "server_id, last_day, period, contest, points, days"),
    _numbered("role_holders", "server_id, role_id"),
    Section("spared_days", "day", "spared_days WHERE player_id = $1"),
    Section(
        "reminder",
        "locale, hour, due_at, sent_for, unanswered_since, channel_id, failures",
        "reminders WHERE player_id = $1",
    ),
    Section("servers_played_in", "server_id, nickname, has_left", "members WHERE player_id = $1"),
    Section("servers_hidden_in", "server_id", "hidden_members WHERE player_id = $1"),
)


async def pages(db: Session, section: Section, player_id: int) -> AsyncIterator[list[Entry]]:
    key = section.columns.partition(",")[0]
    select, order = f"SELECT {section.columns} FROM {section.source}", f"ORDER BY {key} LIMIT {_PAGE}"
    rows = await db.rows(f"{select} {order}", (player_id,))
    while rows:
        yield [dict(row) for row in rows]
        rows = await db.rows(f"{select} AND {key} > $2 {order}", (player_id, rows[-1][0]))
