"""Servers with many finishers, stored without playing each game."""

import random
from datetime import date
from itertools import cycle, islice

from bastion.features.posts.commands import see_daily_post
from bastion.features.puzzles.judging import PuzzleState
from bastion.features.rankings.slots import mini_slot
from tests.club import SERVER
from tests.months import named, post_all, solve_mini

MONDAY_THE_FIRST = date(2026, 6, 1)
_NAMES = """Alice Bob Cleo Dev Mara Ines Kofi Sam Priya Jonas Olivia Mateo Hannah Yusuf Chloe Daniel
Sofia Liam Amara Victor Nadia Thomas Emma Rafael Grace Oliver Leila Marcus Nina Pedro"""
_COPIED = (
    "kind, slot, state, variant, deal, dealt, played, undone, position, checksum, started_at, day, puzzles"
)


def ordinary_names(count):
    return list(islice(cycle(_NAMES.split()), count))


async def post_of(club, day=None):
    await post_all(club)
    return await club.bot(see_daily_post(SERVER, day or club.today))


async def add_finishers(
    club, names, contests=("mini",), misses=(0, 0, 0, 1, 1, 2, 2, 3, 4, 6), helped=0.05, server_id=SERVER
):
    """Copy one real win for each name, with misses drawn from these. Its own player stays unranked."""
    model, dice = named(club, "model"), random.Random(len(names))
    await model.set(rankings=False)
    par = len((await solve_mini(model)).about.steps.misses)
    day, db = str(club.today), club.app.db
    players, games, results = [], [], []
    for name in names:
        player_id, aided = next(club.ids), dice.random() < helped
        missed = tuple(sorted(dice.randrange(par) for _ in range(dice.choice(misses))))
        players.append((player_id, name))
        memo = PuzzleState(misses=missed, hints=(0,) * aided).write()
        games.append((player_id, memo, model.id, mini_slot(club.today)))
        for contest in contests:
            score = len(missed) + 30 * (contest == "deal")
            results.append((server_id, day, contest, player_id, score, aided, 100.0 - score, player_id, day))
    await db.write_many("INSERT INTO players (id, name) VALUES ($1, $2)", players)
    members = [(server_id, player_id) for player_id, _ in players]
    await db.write_many("INSERT INTO members (server_id, player_id) VALUES ($1, $2)", members)
    await db.write_many(
        f"""INSERT INTO games (player_id, memo, {_COPIED})
            SELECT $1, $2, {_COPIED} FROM games WHERE player_id = $3 AND slot = $4""",
        games,
    )
    await db.write_many(
        """INSERT INTO results (server_id, day, contest, player_id, score, aided, points, won_at, entered_on)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)""",
        results,
    )
    return [player_id for player_id, _ in players]
