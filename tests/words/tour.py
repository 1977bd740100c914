"""A walk through the bot's screens that reads no label, so that it can be taken in any language.

It runs every command and sets up each scene below, then follows every kind of control that it meets.
"""

import re
from collections import deque
from copy import deepcopy
from functools import partial
from itertools import count
from typing import NamedTuple

import simcord.interactions

from bastion.engine.moves import write_line
from cogs.kit.navigation import LINK_MENU
from data import journey
from tests.features.practice.losing import losing_line
from tests.features.puzzles.tapping import puzzles_of
from tests.puzzling import distinct_wrong_moves
from tests.world import Shown, winning_text

_BUTTON, _MENU = 2, 3
_REVISION = re.compile(r":\d+\.\d+")


class Sight(NamedTuple):
    texts: list[str]
    rows: list[list[str]]  # the labels of each row of buttons
    message: object  # a copy of it as it stood


def set_locale(monkeypatch, locale):
    """SimCord's own interactions all come from en-US."""
    in_english = simcord.interactions.base_payload

    def in_the_locale(*arguments, **named):
        record, payload = in_english(*arguments, **named)
        return record, payload | {name: locale for name in ("locale", "guild_locale") if name in payload}

    monkeypatch.setattr(simcord.interactions, "base_payload", in_the_locale)


async def _typing(deal, moves, person, switches=(), **options):
    panel = await person.slash("settings") if switches else None
    for switch in switches:
        await person.forge(panel, f"set:{switch}")
    board = await person.slash("play", deal=deal, **options)
    return await person.slash("move", moves=moves) if moves else board


async def _winning_the_daily(person):
    await person.slash("daily")
    return await person.slash("move", moves=person.world.daily_line(detours=1))


async def _the_next_days_post(person):
    await person.slash("setup", channel=person.channel)
    await _winning_the_daily(person)
    await person.world.skip(days=1)
    return person.world.posts()[-1]


async def _a_full_setup(person):
    guild = person.channel.guild
    roles = {name: guild.create_role("роль", mentionable=True) for name in ("role", "champion_role")}
    await person.slash("setup", channel=person.channel, timezone="UTC", **roles)
    await person.pick(await person.slash("setup"), person.world.join("скрыт").actor)
    return await person.slash("setup")


async def _a_setup_in_trouble(person):
    world, guild = person.world, person.channel.guild
    await person.slash("setup", champion_role=(role := guild.create_role("роль")))
    world.env.backend.delete_role(guild.id, role.id)
    world.env.inject_error("POST", "/channels/*/messages", status=403)
    return await person.slash("setup", channel=guild.create_text_channel("канал"))


async def _checking_a_result(person):
    await _winning_the_daily(person)
    await _puzzling("mini", person, solved=True)
    return await person.slash("result", member=person.actor)


async def _a_reminder(person):
    await _winning_the_daily(person)
    await person.slash("reminder", hour=0)
    await person.world.skip(days=1)
    message = person.user.dm_channel.history()[-1]
    return Shown(person.world, message.channel.id, message.id)


async def _the_next_weeks_post(person):
    await person.slash("setup", channel=person.channel)
    await person.world.skip(days=7 - person.world.today.weekday())
    return person.world.posts()[-1]


async def _opening_the_mini(person):
    return await person.forge(await person.slash("mini"), "skip-warm-up:")


async def _puzzling(command, person, *, solved):
    await (_opening_the_mini(person) if command == "mini" else person.slash(command))
    puzzle = puzzles_of(person.world, person)[0]
    moves = puzzle.solution() if solved else distinct_wrong_moves(puzzle, puzzle.position)[:1]
    return await person.slash("move", moves=write_line(moves))


async def _missing(times, person):
    """Every clue of a step stays in view, and does while a card is held."""
    await _opening_the_mini(person)
    puzzle = puzzles_of(person.world, person)[0]
    for move in distinct_wrong_moves(puzzle, puzzle.position)[:times]:
        board = await person.slash("move", moves=str(move))
    return board


async def _holding(scene, person):
    board = await scene(person)
    return await person.click(board, board.enabled[0])


async def _playing_everything(person):
    await person.slash("setup", channel=person.channel)
    await _puzzling("mini", person, solved=True)
    await _winning_the_daily(person)
    for deal in (2, 3):
        await _typing(deal, winning_text(deal), person)
    await _puzzling("puzzle", person, solved=True)
    await _typing(1, "9c", person)
    await person.world.skip(days=7 - person.world.today.weekday())


async def _reaching_level(number, person):
    board = await person.slash("play", deal=1)
    for level in range(1, number):
        await journey.keep_best(person.world.app.db, person.id, level, 2)
    return await person.forge(board, "journey")


async def _after(scene, command, person, **options):
    await scene(person)
    return await person.slash(command, **options)


def _scenes(world):
    lost = losing_line(1)[0]
    return [
        lambda person: person.slash("setup", channel=world.channel),
        *(
            lambda person, name=command.name: person.slash(name)
            for command in world.bot.tree.get_commands()
            if not any(option.required for option in command.parameters)
        ),
        partial(_typing, 2, "7h, 7x"),
        partial(_typing, 2, "7h, 8h home"),
        partial(_typing, 2, "th>9", switches=["autoplay:0", "text_board:1", "coach:1", "public:1"]),
        partial(_typing, 1, lost),
        partial(_typing, 7, "", take_back=True),
        partial(_typing, 2, "", game="ten-by-one"),
        partial(_typing, 3, winning_text(3)),
        partial(_after, partial(_typing, 3, winning_text(3)), "stats"),
        partial(_puzzling, "puzzle", solved=False),
        partial(_puzzling, "puzzle", solved=True),
        partial(_after, partial(_puzzling, "puzzle", solved=True), "stats"),
        partial(_puzzling, "mini", solved=True),
        partial(_after, partial(_puzzling, "mini", solved=True), "bastion"),
        partial(_after, partial(_puzzling, "mini", solved=True), "stats"),
        *(partial(_missing, times) for times in (1, 2, 3)),
        partial(_holding, partial(_missing, 2)),
        partial(_holding, lambda person: person.slash("mini")),
        partial(_typing, 1, "9c"),
        *(partial(_reaching_level, number) for number in (7, 11, 51, 75, 100)),
        lambda person: person.slash("daily", day="yesterday"),
        lambda person: person.slash("daily", day="never"),
        _winning_the_daily,
        partial(_after, _winning_the_daily, "leaderboard"),
        _a_full_setup,
        lambda person: person.slash("setup", champion_role=world.channel.guild.default_role),
        lambda person: person.slash("reminder", hour=20),
        lambda person: person.slash("reminder", timezone="?"),
        lambda person: person.slash("result", member=person.actor),
        _checking_a_result,
        _the_next_days_post,
        _a_reminder,
        _the_next_weeks_post,
        lambda person: person.slash("champions"),
        partial(_after, _playing_everything, "stats", game="bastion"),
        _a_setup_in_trouble,
    ]


async def take_tour(world):
    sights, followed, names = [], set(), count()
    waiting = deque((scene, []) for scene in _scenes(world))

    async def explore(person, shown, scene, path):
        sights.extend(map(_sight, [shown, *world.posts()[-1:]]))
        ways = {way: click for way, click in _ways(shown).items() if _kind(way, scene) not in followed}
        followed.update(_kind(way, scene) for way in ways)
        for way, click in ways.items():
            if _REVISION.search(click[0]):
                waiting.appendleft((scene, [*path, way]))
            else:
                await explore(person, await person.forge(shown, *click), scene, [*path, way])

    # A button that names a board's revision works only once, so a newcomer walks the path to it again.
    while waiting:
        (scene, path), person = waiting.popleft(), world.join(f"игрок{next(names)}", admin=True)
        shown = await scene(person)
        for way in path:
            if click := _ways(shown).get(way):
                shown = await person.forge(shown, *click)
        await explore(person, shown, scene, path)
    return sights


def _kind(way, scene):
    """What a hint or a review says depends on the game, so each scene has its own."""
    return (way, scene) if way.startswith(("hint", "review mine")) else way


def _ways(shown):
    """What can be clicked, named by the words in its id, without the numbers and cards."""
    ways = {}
    for control in shown.controls:
        if control["type"] in (_BUTTON, _MENU) and "custom_id" in control and not control.get("disabled"):
            custom_id, values = control["custom_id"], [each["value"] for each in control.get("options", ())]
            if custom_id.partition(":")[0] == LINK_MENU:
                for value in values:
                    ways.setdefault(_way(value), (custom_id, [value]))
            elif custom_id != "language":  # the tour stays in its language
                ways.setdefault(_way(custom_id), (custom_id, values[-1:] or None))
    return ways


def _way(custom_id):
    if custom_id.startswith("set:"):  # one is enough, and each would change the screens that follow
        return "set"
    return " ".join([*re.findall(r"(?<![^:])[a-z_-]{2,}(?![^:])", custom_id), str(custom_id.count(":"))])


def _sight(shown):
    options = [option for control in shown.controls for option in control.get("options", [])]
    texts = [shown.text, *(attachment.description for attachment in shown.handle.attachments)]
    for part in (*shown.controls, *options):
        texts += [part.get(name) for name in ("label", "placeholder", "description")]
    rows = [row for row in shown.rows if all(row)]
    return Sight([text for text in texts if text], rows, deepcopy(shown.stored))
