"""A player who is named on a year of posts in each of many servers deletes their data."""

import asyncio
import math
from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from tests.simulation import clock, internals
from tests.simulation.fake_discord import after_latency, rate_limited
from tests.simulation.scene import open_scene

EDITS, SECONDS = 3, 20  # one estimate of Discord's limit on a channel's edits of messages over an hour old
_TOO_MANY_OLD_EDITS = 30046


class Outcome(NamedTuple):
    seconds_until_today_is_right: float
    invalid_requests: int
    old_posts_mended: int


async def mend(database: Path, *, servers: int, days: int, seconds: int, is_constant: bool) -> Outcome:
    """Old edits get a 429 always if `is_constant`, or else past a limit that they share with today's post."""
    async with open_scene(database, servers=servers, players=2) as scene:
        leaver, newcomer = scene.ids
        scene.players.servers_of = dict.fromkeys(scene.ids, scene.fake.servers)
        await scene.finish(leaver)
        await asyncio.sleep(65)
        todays = [scene.post(server) for server in scene.fake.servers]
        assert all(str(leaver) in post["content"] for post in todays)
        old = await _add_old_posts(scene, leaver, days)
        if is_constant:
            ids = "|".join(post["id"] for post in todays)
            scene.when(rf"PATCH /channels/\d+/messages/(?!{ids})", _refuse, times=math.inf)
        else:
            scene.when("PATCH /channels", _limit(), times=math.inf)
        began, took = clock.seconds(), math.inf
        await scene.players.delete(scene.server, leaver)
        await asyncio.sleep(1)
        await scene.finish(newcomer)
        while (passed := clock.seconds() - began) < seconds:
            if all(
                str(leaver) not in each["content"] and str(newcomer) in each["content"] for each in todays
            ):
                took = min(took, passed)
            await asyncio.sleep(1)
        return Outcome(took, scene.fake.invalid, sum(str(leaver) not in each["content"] for each in old))


async def _refuse(_request, _act):
    return await after_latency(lambda: rate_limited(0.3, code=_TOO_MANY_OLD_EDITS))


def _limit():
    edits = defaultdict(list)

    async def answer(request, act):
        recent = edits[request.path.split("/")[-3]]
        recent[:] = [each for each in recent if each > clock.seconds() - SECONDS]
        if len(recent) >= EDITS:
            return rate_limited(recent[0] + SECONDS - clock.seconds(), code=_TOO_MANY_OLD_EDITS)
        recent.append(clock.seconds())
        return await after_latency(act)

    return answer


async def _add_old_posts(scene, player_id, days):
    db, today, messages, rows = scene.db, clock.START.date(), [], []
    past = [today - timedelta(back + 2) for back in range(days)]
    for table, column in (("dailies", "deal"), ("minis", "puzzle")):
        sql = f"INSERT INTO {table} (day, {column}) SELECT $1, {column} FROM {table} WHERE day = $2"
        await db.write_many(sql, [(str(day), str(today)) for day in past])
    for server in scene.fake.servers:
        for day in past:
            messages.append(scene.fake.add_message(server.channel_id, {"content": f"user{player_id}"}))
            rows.append(
                (server.id, str(day), int(f"{day:%Y%m%d}"), server.channel_id, int(messages[-1]["id"]))
            )
    await db.write_many(
        "INSERT INTO posts (server_id, day, channel_id, sent_at, message_id) VALUES ($1, $2, $4, 0, $5)", rows
    )
    await db.write_many(
        f"""INSERT INTO {internals.MESSAGES} (kind, server_id, item_id, channel_id, message_id)
            VALUES ('post', $1, $3, $4, $5)""",
        rows,
    )
    await db.write_many(f"INSERT INTO {internals.NAMES} VALUES ('post', $1, $3, {player_id})", rows)
    return messages
