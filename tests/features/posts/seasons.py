"""The real bot, hour by hour, in six zones, against a plain recount.

`python -m tests.features.posts.seasons` lives through 400 days. The tests live through the eventful ones.
"""

import asyncio
import logging
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count, cycle, islice
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import bastion
from bastion.engine.puzzles import starter
from tests.features.posts.recount import DAY, CountedServer, Recount, days_between, last_period
from tests.puzzling import distinct_wrong_moves, slash_mini
from tests.world import open_world

HOUR = timedelta(hours=1)
PLACES = [
    ("America/New_York", 9),
    ("Europe/Berlin", 2),  # an hour that its clocks skip in March and repeat in October
    ("Australia/Sydney", 0),
    ("Asia/Kolkata", 7),
    ("Pacific/Kiritimati", 0),
    ("Etc/GMT+12", 18),
]
# Each player's servers. They play in the first.
PLAYERS = {"ann": [0, 1], "ben": [0], "cy": [1, 3], "di": [2, 4], "ed": [4, 5], "flo": [5, 0], "gus": [3, 2]}
CONTESTS = ("Mini", "Full deal")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def check_names(pattern, text, expected):
    """A post names all of them, or says that there are others."""
    found = re.search(pattern, text.replace("\u00a0", " "), re.MULTILINE)
    listed = found[1] if found else ""
    names = set(re.findall(r"\w+", listed.removesuffix(" and others")))
    assert names < expected if listed.endswith(" and others") else names == expected, (text, expected)


class Seasons:
    def __init__(self, world, random):
        self.world, self.random, self.seen = world, random, Counter()
        self.servers = [CountedServer(*place) for place in PLACES]
        self.recount = Recount(self.servers)
        self.channels, self.admins, self.people, self.minis = {}, {}, {}, {}
        self.last_played, self.unfinished = {}, {}

    async def live(self, stretches, events):
        """The bot is up for each stretch, from one time to another, and down between them."""
        world = self.world
        world.skipped = stretches[0][0] - world.now()
        await self._store_days(
            [day for start, end in stretches for day in days_between(start.date() - DAY, end.date() + DAY)]
        )
        await self._gather()
        for start, end in stretches:
            if start > world.now():
                await world.restart(down_for=start - world.now())
                self.seen["outages"] += 1
            for hour in (start + HOUR * number for number in range((end - start) // HOUR)):
                world.skipped += hour - world.now()
                await self._an_hour(events.pop(hour, None))
        assert not events
        await self._check_the_end()

    async def _store_days(self, days):
        """Choosing deals and Minis is tested elsewhere. Easy ones, stored ahead, keep this short."""
        world = self.world
        easy = islice(
            (deal for deal in count(10) if bastion.solve(bastion.deal(deal), budget=300).moves), len(days)
        )
        deals = [(await world.app.book.with_line(0, bastion.Variant.BASTION, deal)).number for deal in easy]
        puzzles = [puzzle for _, puzzle in starter() if puzzle.par == 3][:7]
        for day, deal, puzzle in zip(days, deals, cycle(puzzles)):
            world.sql("INSERT OR REPLACE INTO dailies VALUES (?, ?)", str(day), deal)
            world.sql("INSERT OR REPLACE INTO minis VALUES (?, ?)", str(day), puzzle.write())
            self.minis[day] = puzzle

    async def _gather(self):
        for server in self.servers:
            channel = self.channels[server] = self.world.server(server.zone)
            roles = {name: channel.guild.create_role(name) for name in ("role", "champion_role")}
            self.admins[server] = self.world.join("boss", channel, admin=True)
            await self.admins[server].slash(
                "setup", channel=channel, hour=server.hour, timezone=server.zone, **roles
            )
            await self.admins[server].allow_roles()
        for name, numbers in PLAYERS.items():
            person = name
            for server in (self.servers[number] for number in reversed(numbers)):
                person = self.people[name] = self.world.join(person, self.channels[server])
                await person.slash("play", deal=1)
                server.members.add(name)

    async def _an_hour(self, event):
        world, random = self.world, self.random
        owing = [server for server in self.servers if server.owes_a_post(world.now())]
        if owing and random.random() < 0.15:
            path = f"/channels/{self.channels[random.choice(owing)].id}/messages"
            world.env.inject_error("POST", path, status=random.choice([403, 429, 500, 503]))
            self.seen["errors from Discord"] += 1
        await world.tick(3)
        self._check_posts()
        if event:
            await event(self)
            await world.tick(3)
            self._check_posts()
        if random.random() < 0.01:
            await world.restart()
            self.seen["restarts"] += 1
        for number, name in enumerate(PLAYERS):
            home = self.servers[PLAYERS[name][0]]
            today = home.today(world.now())
            if home.local(world.now()).hour == (23 + 5 * number) % 24 and self.last_played.get(name) != today:
                self.last_played[name] = today
                await self._play(name, today)

    async def _play(self, name, day):
        person, random = self.people[name], self.random
        if begun := self.unfinished.pop(name, None):
            await self._win(name, begun)
        plan = random.choice(["mini"] * 4 + ["deal", "deal", "both", "aided", "late", "away"])
        if plan in ("mini", "both"):
            puzzle, misses = self.minis[day], random.randrange(3)
            await slash_mini(person)
            for move in distinct_wrong_moves(puzzle, puzzle.position)[:misses]:
                await person.slash("move", moves=str(move))
            await person.slash("move", moves=" ".join(map(str, puzzle.solution())))
            self.recount.win(self.world.now(), name, "Mini", day, misses, False, None)
            self.seen["wins"] += 1
        if plan in ("aided", "late"):
            await person.slash("daily")
        if plan == "aided":
            await person.click(await person.slash("hint"), "Use hint")
        if plan == "late":
            self.unfinished[name] = day
        elif plan in ("deal", "both", "aided"):
            await self._win(name, day, aided=plan == "aided")

    async def _win(self, name, day, aided=False):
        detours, par = self.random.randrange(3), self.world.daily(day)[2]
        await self.people[name].win_daily(day=day, detours=detours)
        self.recount.win(self.world.now(), name, "Full deal", day, par + 2 * detours, aided, par)
        self.seen["wins"] += 1

    def _check_posts(self):
        now, backend = self.world.now(), self.world.env.backend
        for server in self.servers:
            if is_new := server.owes_a_post(now):
                server.posted.append(server.today(now))
            assert len(backend.messages.get(self.channels[server].id, ())) >= len(server.posted), (
                server.zone,
                now,
            )
            if is_new:
                self._check_post(server)

    def _check_post(self, server):
        posts, (*earlier, day) = self.world.posts(self.channels[server]), server.posted
        assert [post.buttons["Full deal"]["custom_id"] for post in posts] == [
            f"daily:{day}" for day in server.posted
        ]
        guild = self.channels[server].guild
        if earlier:
            ended, last = posts[-2].text, earlier[-1]
            check_names(r"^👑 .*?: (.*)", ended, server.winners("Mini", last))
            check_names(r"^Full deal · .* · 👑 (.*), \d+ moves", ended, server.winners("Full deal", last))
        for period in ("week", "month"):
            days = last_period(period, day)
            is_first = not earlier or earlier[-1] <= days[-1]
            champions = {name for contest in CONTESTS if is_first for name in server.champions(contest, days)}
            check_names(rf"Last {period}: (.*?)( · |$)", posts[-1].text, champions)
            self.seen["champions"] += len(champions)
        reigning = {
            name for contest in CONTESTS for name in server.champions(contest, last_period("week", day))
        }
        members = {
            name: self.world.env.backend.get_member(guild.id, self.people[name].id) for name in server.members
        }
        assert {
            name for name, member in members.items() if guild.roles["champion_role"].id in member.role_ids
        } == reigning
        self.seen["posts"] += 1

    async def _check_the_end(self):
        now = self.world.now()
        for name, person in self.people.items():
            stats = (await person.forge(await person.slash("stats"), "mini-stats")).text
            results, (current, best) = await person.slash("leaderboard"), self.recount.streak(now, name)
            assert re.search(rf"streak: {current} days? \(best {best}\)", results.text), (name, current, best)
            home = self.servers[PLAYERS[name][0]]
            for contest in CONTESTS:
                weeks, months = (self.recount.titles(now, name, contest, each) for each in ("week", "month"))
                titles = re.findall(rf"{contest} titles: weekly \*\*(\d+)\*\* · monthly \*\*(\d+)", stats)
                assert titles == ([(str(weeks), str(months))] if weeks or months else []), name
                board = await person.slash("leaderboard", period="all", mini=contest == "Mini")
                days = [day for each, day in home.results if each == contest]
                rows = re.findall(r"(\w+), ([\d,]+) points", board.attachment.description)
                shown = {who: int(points.replace(",", "")) for who, points in rows}
                assert shown == {
                    who: round(points) for who, points in home.points(contest, days, home.members).items()
                }


def moving(number, zone):
    async def move(seasons):
        server = seasons.servers[number]
        await seasons.admins[server].slash("setup", timezone=zone)
        seasons.recount.move(seasons.world.now(), server, zone)
        seasons.seen["changes of zone"] += 1

    return move


def leaving(name, number):
    async def leave(seasons):
        server = seasons.servers[number]
        seasons.channels[server].guild.remove_member(seasons.people[name].user)
        server.members.remove(name)
        server.left_on[name] = server.today(seasons.world.now())
        for mini in (False, True):
            board = await seasons.admins[server].slash("leaderboard", period="all", mini=mini)
            assert all(f" {name}," not in each.description for each in board.handle.attachments)
        seasons.seen["leavers"] += 1

    return leave


async def deleting_a_post(seasons):
    server = seasons.servers[2]
    channel = seasons.channels[server]
    seasons.world.env.backend.delete_message(channel.id, seasons.world.posts(channel)[-1].id)
    await seasons.admins[server].slash("setup", channel=channel)
    seasons.seen["deleted posts"] += 1


async def deleting_a_role(seasons):
    guild = seasons.channels[seasons.servers[1]].guild
    seasons.world.env.backend.delete_role(guild.id, guild.roles["role"].id)
    await seasons.world.env.settle()
    assert "was deleted" in (await seasons.admins[seasons.servers[1]].slash("setup")).text
    seasons.seen["deleted roles"] += 1


def events():
    return {
        at("2026-03-08 12:00"): deleting_a_post,
        at("2026-03-29 15:00"): deleting_a_role,
        at("2026-10-31 16:00"): leaving("flo", 0),
        at("2026-11-01 20:00"): moving(3, "America/Sao_Paulo"),
        at("2026-12-31 11:00"): moving(5, "Pacific/Auckland"),
        at("2027-01-01 08:00"): leaving("gus", 2),
    }


def stretches(*times):
    return list(zip(map(at, times[::2]), map(at, times[1::2]), strict=True))


async def main():
    logging.getLogger().addHandler(errors := BufferingHandler(10**6))
    errors.setLevel(logging.ERROR)
    with TemporaryDirectory() as folder:
        async with open_world(Path(folder, "bastion.sqlite3")) as world:
            seasons = Seasons(world, Random(400))
            up = stretches(
                *("2026-01-10", "2026-02-28 20:00", "2026-03-03 05:00", "2026-07-05 11:00"),
                *("2026-07-05 18:00", "2026-08-20", "2026-08-29 13:00", "2027-02-14"),
            )
            await seasons.live(up, events())
    assert not errors.buffer
    print(
        "400 days match the recount:", ", ".join(f"{count:,} {what}" for what, count in seasons.seen.items())
    )


if __name__ == "__main__":
    asyncio.run(main())
