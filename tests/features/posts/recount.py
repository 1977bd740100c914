"""A plain recount of days, results, streaks and champions, which shares no code with the bot."""

from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)


def days_between(first, last):
    return [first + DAY * number for number in range((last - first).days + 1)]


def last_period(period, today):
    """The days of the week or month before today's."""
    last = today - DAY * (today.isoweekday() if period == "week" else today.day)
    return days_between(last - 6 * DAY if period == "week" else last.replace(day=1), last)


def streak_of(won, still_open):
    """The current streak and the best. A streak's diary may have one miss in any seven entries."""
    diary, best = "", 0
    for day in days_between(min(won), max(*won, still_open)):
        diary += "W" if day in won else "-" if day < still_open else "?"
        diary = "" if diary[-7:].count("-") > 1 else diary.lstrip("-")
        best = max(best, diary.count("W"))
    return diary.count("W"), best


class CountedServer:
    def __init__(self, zone, hour):
        self.zone, self.hour, self.floor = zone, hour, date.min
        self.members, self.posted = set(), []
        self.results = defaultdict(dict)  # by contest and day, then by name: (aided, score, points)
        self.left_on = {}

    def local(self, now):
        return now.astimezone(ZoneInfo(self.zone))

    def today(self, now):
        return max(self.local(now).date(), self.floor)

    def owes_a_post(self, now):
        today, local = self.today(now), self.local(now)
        return today not in self.posted and local.date() == today and local.hour >= self.hour

    def winners(self, contest, day):
        scores = {name: each[:2] for name, each in self.results[contest, day].items() if name in self.members}
        return {name for name, score in scores.items() if score == min(scores.values())}

    def points(self, contest, days, among, best=None):
        earned = defaultdict(list)
        for day in days:
            for name in among & self.results[contest, day].keys():
                earned[name].append(self.results[contest, day][name][2])
        return {name: sum(sorted(points, reverse=True)[:best]) for name, points in earned.items()}

    def champions(self, contest, days):
        """A leaver keeps only the titles that were a week old."""
        among = self.members | {name for name, day in self.left_on.items() if days[-1] < day - 7 * DAY}
        best = self.points(contest, days, among, best=5 if len(days) == 7 else 20)
        level = {name for name, points in best.items() if points == max(best.values())}
        every_day = self.points(contest, days, level)
        return {name for name, points in every_day.items() if points == max(every_day.values())}


class Recount:
    def __init__(self, servers):
        self.servers = servers
        self.won = defaultdict(set)

    def win(self, now, name, contest, day, score, aided, par):
        points = Fraction(100 * par, score) if contest == "Full deal" else Fraction(100 - 10 * score)
        self.won[name].add(day)
        for server in self.servers:
            if name in server.members and day >= server.today(now):
                server.results[contest, day].setdefault(name, (aided, score, points / (2 if aided else 1)))

    def move(self, now, server, zone):
        server.zone, server.floor = zone, server.today(now)

    def streak(self, now, name):
        still_open = min(server.today(now) for server in self.servers if name in server.members)
        return streak_of(self.won[name], still_open)

    def titles(self, now, name, contest, period):
        count = 0
        for server in self.servers:
            days = last_period(period, server.today(now))
            while days[-1] >= server.posted[0]:
                count += name in server.champions(contest, days)
                days = last_period(period, days[0])
        return count
