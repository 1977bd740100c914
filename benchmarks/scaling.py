"""Every command at its usual size, with ten times the players, and with ten times the history."""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bastion import level
from bastion.core.command import BotCommand, Command, Question
from bastion.core.commands import hints, moves
from bastion.core.commands.time import run_hourly_work
from bastion.core.player import THE_BOT, Player
from bastion.core.refusals import Refusal
from bastion.core.views import Board, BoardId
from bastion.engine.notation.suggestions import suggest
from bastion.features.accounts.commands import account
from bastion.features.daily.commands import OpenDaily
from bastion.features.journey import commands as journey
from bastion.features.posts import commands as posts
from bastion.features.practice.commands import games
from bastion.features.puzzles import commands as puzzles
from bastion.features.races import commands as races
from bastion.features.rankings.commands.leaderboards import SeeChampions
from bastion.features.rankings.views import Contest, Period
from bastion.features.results.commands import SeeResults
from bastion.features.reviews.commands import ReviewGame
from bastion.features.servers.commands import champion_role, membership, retention, setup
from bastion.features.servers.views import RoleUse
from bastion.features.shares import commands as shares
from bastion.features.table import commands as table
from bastion.features.together import commands as together
from benchmarks.growth import detour_in, way_round
from benchmarks.rig.grown import CHANNEL, SERVER, TODAY, VETERAN, Grown, Size, grow, no_picture
from benchmarks.rig.report import Report
from data.address import PostgresUrl
from data.journey import keep_best
from tests.support import databases
from tests.support.loopback.cluster import Cluster, programs
from tests.support.routes import Route, route_of, routes

USUAL = Size(players=30, days=30, turns=60)
LARGER = {"players": USUAL._replace(players=300), "history": USUAL._replace(days=300, turns=600)}
AT_MOST, RUNS, SHOWN = 15, 3, 8
_LEVEL = 20  # the first are judged move by move
_NEWCOMERS = count(10_000)

Request = tuple[Command[Any], Player]
Scene = Callable[[Grown], Awaitable[Request]]  # prepares a command, at no charge
Costs = dict[str, float | str]  # milliseconds, or why there are none


async def measure(report: Report) -> None:
    route = next(filter(way_round, routes(9)))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="bastion-bench-")))
        cluster = stack.enter_context(Cluster("fsync=off", "autovacuum=off")) if programs() else None
        costs: dict[str, dict[Size, Costs]] = {"SQLite": {}, "PostgreSQL": {}}
        for number, size in enumerate((USUAL, *LARGER.values())):
            databases.prepare(database := folder / f"{number}.sqlite3", [route], TODAY)
            await grow(database, size, route)
            if cluster:
                url = await asyncio.to_thread(cluster.copy_of, database)
                cluster.sql("ANALYZE", url.name)
                costs["PostgreSQL"][size] = await _costs(url, size, route)
            costs["SQLite"][size] = await _costs(database, size, route)
    for kind, by_size in costs.items():
        for what, size in LARGER.items() if by_size else ():
            _report(report, f"{kind}, ten times the {what}", by_size[size], by_size[USUAL])


def _report(report: Report, title: str, larger: Costs, usual: Costs) -> None:
    pairs = {
        name: (cost, base)
        for name, base in usual.items()
        if isinstance(base, float) and isinstance(cost := larger[name], float)
    }
    by_ratio = sorted(pairs, key=lambda name: pairs[name][1] / pairs[name][0])
    too_dear = sum(cost > AT_MOST * base for cost, base in pairs.values())
    report.none(f"{title}: over {AT_MOST}×", too_dear, len(pairs))
    for name in by_ratio[: max(SHOWN, too_dear)]:
        report.compare(f"  {name}", *pairs[name], "ms")
    report.none("  Not measured", len(usual) - len(pairs), len(usual))
    for name in usual.keys() - pairs.keys():
        report.note(f"  {name}", f"{usual[name]}, then {larger[name]}")


async def _costs(database: Path | PostgresUrl, size: Size, route: Route) -> Costs:
    """Return each command's least CPU in a few runs, in this process and in PostgreSQL's."""
    grown, costs = await Grown.open(database, size, route), Costs()
    try:
        for name, scene in _scenes():
            try:
                runs = 1 if name == retention.DeleteServerData.__name__ else RUNS
                costs[name] = min(
                    [await _cost(grown, scene, isinstance(database, Path)) for _ in range(runs)]
                )
            except (Refusal, KeyError) as error:
                costs[name] = repr(error)
    finally:
        await grown.app.close()
    return costs


async def _cost(grown: Grown, scene: Scene, is_sqlite: bool) -> float:
    grown.now += timedelta(minutes=1)  # so that no limit is reached
    command, player = await scene(grown)
    await grown.app.background.join()
    sql = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
    servers = [] if is_sqlite else [Path(f"/proc/{pid}/schedstat") for (pid,) in await grown.app.db.rows(sql)]

    def nanoseconds() -> int:
        return time.process_time_ns() + sum(int(each.read_text().split()[0]) for each in servers)

    before = nanoseconds()
    await _insist(grown, command, player)
    return (nanoseconds() - before) / 1e6


async def _insist(grown: Grown, command: Command[Any], player: Player = VETERAN) -> Any:
    try:
        return await grown.do(command, player)
    except Question as question:
        return await grown.do(question.go_ahead, player)


def _scenes() -> Iterator[tuple[str, Scene]]:
    """Yield every command of a player's or an admin's, and the bot's own that grow with a server."""
    last = (account.DeleteData, retention.DeleteServerData)
    kinds = sorted(set(_subclasses(Command)) - set(last), key=lambda kind: kind.__name__)
    for name, command in _BOTS.items():
        yield name, partial(_plain, command, THE_BOT)
    for period, contest in product(Period, Contest):
        yield f"SeeResults, {period}, {contest}", partial(_plain, SeeResults(period, contest), VETERAN)
    yield "Winning the full deal", _about_to_win
    yield "Solving the Mini", _about_to_solve
    yield "A group's move", _group_move
    yield "A first review, with its searches", _first_review
    yield "Counting every past champion afresh", _recount
    for kind in (*kinds, *last):
        if not inspect.isabstract(kind) and not issubclass(kind, BotCommand):
            yield kind.__name__, partial(_SCENES.get(kind, _on_a_won_game), kind)


def _subclasses(kind: type) -> Iterator[type]:
    each: type
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)


async def _plain(command: Command[Any], player: Player, _grown: Grown) -> Request:
    return command, player


async def _make(kind: type, grown: Grown, player: Player = VETERAN, **values: object) -> Request:
    """Make a command, filling each argument that it needs by its name."""
    values = _ARGUMENTS | values
    needed = [each.name for each in inspect.signature(kind).parameters.values() if each.default is each.empty]
    return kind(**{name: values[name] for name in needed}), player


async def _on_a_won_game(kind: type, grown: Grown) -> Request:
    game_id = await grown.value("SELECT min(id) FROM games WHERE kind = 'practice'")
    challenge_id = await grown.value("SELECT min(id) FROM challenges")
    return await _make(kind, grown, board=BoardId(game_id), game_id=game_id, challenge_id=challenge_id)


async def _on_a_long_game(kind: type, grown: Grown) -> Request:
    """Set out a game with a move to make, one to undo and one to redo."""
    start, rest = grown.detour(grown.size.turns)
    await _insist(grown, games.Deal(games.DealRequest(deal=grown.route.deal)))
    board: Board = await grown.type(start)
    if kind is moves.Redo:
        await grown.do(moves.Undo(None))
    while kind is moves.MoveElsewhere and not board.elsewhere:
        board = await grown.type([rest.pop(0)])
    return await _make(kind, grown, board=None, card=rest[0].card, text=str(rest[0]))


async def _on_a_puzzle(kind: type, grown: Grown) -> Request:
    return await _make(kind, grown, board=(await grown.do(puzzles.OpenMini())).id)


async def _on_a_level(kind: type, grown: Grown) -> Request:
    """Bring a newcomer to a level, and have them win it twice over par."""
    player, dealt = Player(next(_NEWCOMERS), SERVER), level(_LEVEL)
    await grown.do(journey.OpenLevel(1), player)
    for number in range(1, _LEVEL):
        await keep_best(grown.app.db, player.id, number, 3)
    line = [move for move in dealt.solution if not move.goes_home]
    turn, there_and_back = detour_in(dealt.position, line) or (0, [])
    for _ in range(2):
        await grown.do(journey.OpenLevel(_LEVEL), player)
        await grown.type([*line[:turn], *there_and_back, *line[turn:]], player)
    return await _make(kind, grown, player, board=None)


async def _in_a_race(kind: type, grown: Grown) -> Request:
    race, _ = await grown.do(races.PostRace("en"))
    board = await grown.do(races.JoinRace(race.id), Player(2, SERVER) if kind is races.JoinRace else VETERAN)
    return await _make(kind, grown, race_id=race.id, board=board.id)


async def _in_a_group(kind: type, grown: Grown) -> Request:
    channel = CHANNEL if kind is together.StartTogether else CHANNEL + 1
    board = await grown.do(start := together.StartTogether("en", channel, deal=grown.route.deal))
    return (start, VETERAN) if kind is together.StartTogether else await _make(kind, grown, board=board.id)


async def _group_move(grown: Grown) -> Request:
    board = await grown.do(together.StartTogether("en", CHANNEL))
    move = grown.detour(2 * grown.size.turns)[0][board.moves]
    return moves.MakeMoves(board.id, str(move)), Player(next(_NEWCOMERS), SERVER)


async def _first_review(grown: Grown) -> Request:
    await grown.app.db.write("DELETE FROM reviews")
    return await _on_a_won_game(ReviewGame, grown)


async def _recount(grown: Grown) -> Request:
    await grown.app.db.write(
        """INSERT INTO uncounted (server_id, period, day)
           SELECT server_id, period, day FROM posts, (SELECT 'week' AS period UNION SELECT 'month') AS periods
           WHERE TRUE ON CONFLICT DO NOTHING"""
    )
    return SeeChampions(), VETERAN


async def _about_to_win(grown: Grown) -> Request:
    *start, last = route_of((await grown.app.calendar.deal_of(TODAY)).deal).moves
    await grown.do(OpenDaily())
    await grown.do(moves.Restart(None))
    await grown.type(start)
    return moves.MakeMoves(None, str(last)), VETERAN


async def _about_to_solve(grown: Grown) -> Request:
    player = Player(next(_NEWCOMERS), SERVER)
    board = await grown.do(puzzles.OpenMini(skips_warm_up=True), player)
    solution = await grown.value(
        "SELECT best_line FROM games WHERE slot = $1 AND player_id = 1", f"mini {TODAY}"
    )
    return moves.MakeMoves(
        board.id, " ".join(each for each in solution.split() if "home" not in each)
    ), player


async def _with_a_result(kind: type, grown: Grown) -> Request:
    await grown.app.db.write("UPDATE games SET shared_in = NULL WHERE player_id = 1")
    return await _on_a_puzzle(kind, grown)


async def _at_the_table(kind: type, grown: Grown) -> Request:
    return await _make(kind, grown, seat=await grown.do(table.StartSession("en")), command=games.Resume())


async def _by_a_member(kind: type, grown: Grown) -> Request:
    return kind(), Player(await grown.value("SELECT max(id) FROM players WHERE id < 10000"), SERVER)


_ARGUMENTS: dict[str, object] = {
    **{"day": TODAY, "language": "en", "locale": "en", "zone": None, "hour": 20, "contest": Contest.MINI},
    **{
        "member_id": 3,
        "struck": False,
        "channel_id": CHANNEL,
        "here": CHANNEL,
        "share_id": 3,
        "text": "a result",
    },
    **{"name": "rankings", "value": True, "most_bytes": 10**8, "number": 1, "chapter": 2, "is_on": True},
    **{"use": RoleUse.PING, "role_id": 5, "can_thread_here": True, "opening": OpenDaily},
    **{"request": setup.SetupRequest(hour=0), "changes": setup.SetupRequest(hour=0), "typed": "Tokyo"},
    **{"draw_replay": no_picture, "write": lambda *_: "", "wording": suggest},
}
_IN_PLAY = (moves.Tap, moves.MakeMoves, moves.MoveElsewhere, moves.Undo, moves.Redo, moves.Restart)
_SCENES: dict[type, Callable[[type, Grown], Awaitable[Request]]] = {
    **dict.fromkeys((*_IN_PLAY, moves.Suggest, hints.Hint, hints.Rewind), _on_a_long_game),
    **dict.fromkeys((races.JoinRace, races.SeeRace, races.StopRacing), _in_a_race),
    **dict.fromkeys((together.StartTogether, together.EndTogether), _in_a_group),
    **dict.fromkeys((journey.RewindToPar, journey.SkipLevel), _on_a_level),
    **dict.fromkeys((shares.Share, shares.QueueShare), _with_a_result),
    puzzles.SeeSolution: _on_a_puzzle,
    games.Deal: lambda kind, grown: _make(kind, grown, request=games.DealRequest()),
    table.InSession: _at_the_table,
    account.DeleteData: _by_a_member,
}
_BOTS: dict[str, Command[Any]] = {
    "Drawing the post": posts.see_daily_post(SERVER, TODAY),
    "Drawing yesterday's post": posts.see_daily_post(SERVER, TODAY - timedelta(1)),
    "Whether a post is due": posts.see_due_post(SERVER),
    "The champions' role": champion_role.list_role_changes(SERVER),
    "A member leaves": membership.note_member_gone(SERVER, 4),
    "The hourly work": run_hourly_work(),
    "Deleting what has expired": retention.delete_expired(lambda _: True),
}
