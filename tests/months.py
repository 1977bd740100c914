"""Short ways to set a server up, play its days and read its post."""

from bastion.core.commands.time import Today
from bastion.engine.puzzles import Puzzle
from bastion.features.posts.commands import begin_post, finish_post, see_daily_post, see_due_post
from bastion.features.puzzles.commands import OpenMini
from bastion.features.rankings.commands.leaderboards import SeeLeaderboard, SeeMyDay
from bastion.features.rankings.views import Contest, Period
from bastion.features.servers.commands.setup import SaveSetup, SetupRequest
from tests.club import CHANNEL, SERVER, Guest
from tests.puzzling import by_number, distinct_wrong_moves, slash_mini, solve


async def set_up(club, server_id=SERVER, **wishes):
    await club.admin.at(server_id)(SaveSetup(SetupRequest(**{"channel_id": CHANNEL, **wishes})))


async def win(guest, day=None, detours=0):
    """The deal of the day where they are."""
    return await guest.win_daily(day or await guest(Today()), detours)


async def open_mini(guest):
    """Making a Mini is tested elsewhere, so a day that has none is given a ready-made puzzle."""
    day, puzzle = str(await guest(Today())), next(iter(by_number().values())).write()
    await guest.club.sql("INSERT INTO minis VALUES ($1, $2) ON CONFLICT DO NOTHING", day, puzzle)
    return await guest(OpenMini(skips_warm_up=True))


async def solve_mini(guest, misses=0):
    return await solve(guest, await open_mini(guest), misses)


async def finish_mini(person, misses=0):
    """As a player in Discord, with any misses at the first step."""
    await slash_mini(person)
    puzzle = Puzzle.read(
        person.world.sql("SELECT puzzle FROM minis WHERE day = ?", str(person.world.today))[0][0]
    )
    for move in distinct_wrong_moves(puzzle, puzzle.position)[:misses]:
        await person.slash("move", moves=str(move))
    return await person.slash("move", moves=" ".join(map(str, puzzle.solution())))


def named(club, name):
    return Guest(club, club.guest().player._replace(name=name))


async def reuse_a_deal(club, *days):
    """Likewise, these days are given the first day's deal."""
    for day in days:
        await club.sql("INSERT INTO dailies SELECT $1, deal FROM dailies WHERE day = '2026-01-01'", str(day))


async def ranked(guest, period=Period.TODAY, contest=Contest.DEAL):
    board = await guest(SeeLeaderboard(period, contest=contest))
    return [standing.player_id for standing in board.ranking.standings]


async def streak(guest):
    return (await guest(SeeMyDay())).streak.current


async def post_all(club, message_id=1):
    """Do the schedule's round, and give back what it posted."""
    posted = []
    for (server_id,) in await club.sql("SELECT id FROM servers ORDER BY id"):
        if owed := await club.bot(see_due_post(server_id)):
            await club.bot(begin_post(owed))
            posted.append(await club.bot(see_daily_post(server_id, owed.day)))
            await club.bot(finish_post(server_id, owed.day, message_id))
    return posted
