"""Two months in three servers, checked against a tally that is kept apart from the bot."""

import re
from datetime import timedelta
from itertools import count
from random import Random

import bastion
from bastion.play.servers.calendar import ONE_DAY, end_of
from tests.world import FIRST_DAY

DAYS = 60


def streaks(days, today):
    best = run = 0
    for day in (FIRST_DAY + timedelta(n) for n in range((today - FIRST_DAY).days + 1)):
        run = run + 1 if day in days else run if day == today else 0
        best = max(best, run)
    return run, best


class Tally:
    def __init__(self):
        self.ranked = {}  # (day, player id): (aided, moves)
        self.won = set()  # (day, player id), late wins included

    def places(self, day, members):
        scores = {each.id: self.ranked[day, each.id] for each in members if (day, each.id) in self.ranked}
        return {player: 1 + sum(other < own for other in scores.values()) for player, own in scores.items()}

    def server_streak(self, day, members):
        return 1 + self.server_streak(day - ONE_DAY, members) if self.places(day, members) else 0


def places_shown(text):
    rows = re.findall(r"^(\S+) <@(\d+)>", text, re.MULTILINE)
    return {int(player): "🥇🥈🥉".find(place) + 1 or int(place.rstrip("\\.")) for place, player in rows}


async def play_a_day(world, people, tally, random):
    """Gives back those who begin today and finish tomorrow."""
    day, unfinished = world.today, []
    for person in people:
        choice, detours = random.choice(["win"] * 4 + ["aided", "late", "away"]), random.randrange(3)
        if choice == "late":
            await person.slash("daily")
            unfinished.append((person, day))
        elif choice != "away":
            if choice == "aided":
                await person.slash("daily")
                await person.click(await person.slash("hint"), "Use hint")
            await person.win_daily(detours=detours)
            tally.ranked[day, person.id] = (choice == "aided", world.daily()[2] + 2 * detours)
            tally.won.add((day, person.id))
    return unfinished


async def check_a_day(world, channel, members, tally):
    day, post = world.today, world.posts(channel)[-1].text
    places = tally.places(day, members)
    assert places_shown((await members[0].slash("leaderboard")).text) == places
    assert sorted(places_shown(post).values()) == sorted(places.values())[:3]
    crowned = re.findall(r"<@(\d+)>", "".join(line for line in post.splitlines() if "👑" in line))
    yesterday = tally.places(day - ONE_DAY, members)
    assert set(map(int, crowned)) == {player for player, place in yesterday.items() if place == 1}
    if yesterday:
        assert f"Server streak: {tally.server_streak(day - ONE_DAY, members)} day" in post


async def pass_the_night(world, channels, random):
    for channel in random.sample(channels, random.randrange(3)):
        status, times = random.choice([403, 429, 500, 503]), random.randint(1, 2)
        world.env.inject_error("POST", f"/channels/{channel.id}/messages", status=status, times=times)
    night, number = end_of(world.today) - world.now(), (world.today - FIRST_DAY).days
    if number % 17 == 16:
        await world.restart(down_for=night + 2 * ONE_DAY)
        return
    if number % 5 == 4:
        world.sql("UPDATE posts SET message_id = NULL WHERE day = ?", str(world.today))  # as if never heard
        await world.restart()
    await world.skip(seconds=night.total_seconds())


async def test_sixty_days_give_the_right_posts_ranks_and_streaks(world):
    random, tally = Random(60), Tally()
    # Choosing deals is tested elsewhere. Easy ones, stored ahead, keep this test short.
    deals = (deal for deal in count(10) if bastion.solve(bastion.deal(deal), budget=300).moves)
    for number in range(DAYS + 3):
        facts = await world.house.book.with_line(0, bastion.Variant.BASTION, next(deals))
        world.sql(
            "INSERT OR IGNORE INTO dailies VALUES (?, ?)", str(FIRST_DAY + number * ONE_DAY), facts.number
        )
    channels = [world.server(f"server {number}") for number in range(3)]
    for hour, channel in zip([0, 0, 3], channels, strict=True):
        await world.join("boss", channel, admin=True).slash("setup", channel=channel, hour=hour)
    people = [world.join(f"player{number}", channels[number // 4 + number // 5]) for number in range(6)]
    seats = [*people, world.join(people[0], channels[1]), world.join(people[4], channels[2])]
    for person in seats:
        await person.slash("play", deal=1)

    days_up, unfinished = [], []
    while world.today < FIRST_DAY + DAYS * ONE_DAY:
        days_up.append(world.today)
        for _ in range(6):
            await world.skip(hours=1)
        for person, day in unfinished:
            await person.slash("move", moves=world.daily_line(day))
            tally.won.add((day, person.id))
        unfinished = await play_a_day(world, people, tally, random)
        await world.tick()
        for channel in channels:
            await check_a_day(world, channel, [each for each in seats if each.channel is channel], tally)
        await pass_the_night(world, channels, random)

    for channel in channels:
        posted = [post.buttons["Play"]["custom_id"] for post in world.posts(channel)]
        assert [each for each in posted if each != f"daily:{world.today}"] == [
            f"daily:{day}" for day in days_up
        ]
    for person in people:
        text = (await person.slash("leaderboard", period="all")).text
        current, best = streaks({day for day, player in tally.won if player == person.id}, world.today)
        assert re.search(rf"Your streak: {current} days? \(best {best}\)", text)
        days = [
            100 * world.daily(day)[2] / moves / (2 if aided else 1)
            for (day, player), (aided, moves) in tally.ranked.items()
            if player == person.id
        ]
        assert f"{person.mention} · {round(sum(days)):,} points in {len(days)} days" in text
