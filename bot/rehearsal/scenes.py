"""States that pressing buttons at random would not reach, such as a won game."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cache, partial

from simcord.backend.models import Message

import bastion
from bastion.engine.moves import Move
from bot.rehearsal.club import Club, Member
from bot.rehearsal.samples import action_of

Steps = Callable[[Member], Awaitable[list[Message]]]
Scene = Callable[[], Awaitable[tuple[Member, list[Message]]]]  # whose turn it is, and what they see

HOUR = 8  # of the post and the reminder
_EASY_DEAL, _IMPOSSIBLE_DEAL = 3, 7


async def first_day(club: Club) -> Member:
    """Start the daily post, and have some members finish. Return one who will be reminded tomorrow."""
    club.look("hello")
    await club.join(is_admin=True).slash(
        "setup", channel=club.channel, hour=HOUR, timezone="UTC", thread=True
    )
    await _solving_the_mini(club.join())
    regular = club.join()
    await _winning_the_daily(regular)
    await regular.solve(await regular.miss(await _opening_the_mini(regular)))
    await regular.slash("reminder", hour=HOUR)
    return regular


def for_members(club: Club, regular: Member) -> list[Scene]:
    commands = _commands(club, for_admins=False)
    steps: list[Steps] = [
        _solving_the_mini,
        _missing_in_the_mini,
        _solving_a_puzzle,
        _winning_the_daily,
        _winning_with_a_mistake,
        _playing_a_move,
        _playing_in_text,
        _asking_for_a_hopeless_hint,
        *commands,
    ]

    async def coming_back() -> tuple[Member, list[Message]]:
        return regular, [*club.env.backend.messages[club.channel.id].values(), *await regular.slash("stats")]

    return [*(partial(_with_a_newcomer, club, each, is_admin=False) for each in steps), coming_back]


def for_admins(club: Club) -> list[Scene]:
    """These come last, since they end by deleting the server's data."""

    async def checking_a_result(admin: Member) -> list[Message]:
        await _winning_the_daily(finisher := club.join())
        return await admin.slash("result", member=finisher.actor)

    async def choosing_a_role(admin: Member) -> list[Message]:
        return await admin.slash("setup", role=club.guild.create_role("Players", mentionable=True))

    steps: list[Steps] = [checking_a_result, choosing_a_role, *_commands(club, for_admins=True)]
    return [partial(_with_a_newcomer, club, each, is_admin=True) for each in steps]


def _commands(club: Club, *, for_admins: bool) -> list[Steps]:
    return [
        partial(Member.slash, command=command.name)
        for command in club.bot.tree.get_commands()
        if bool(command.default_permissions) == for_admins
        and not any(option.required for option in getattr(command, "parameters", ()))
    ]


async def _with_a_newcomer(club: Club, steps: Steps, *, is_admin: bool) -> tuple[Member, list[Message]]:
    member = club.join(is_admin=is_admin)
    return member, await steps(member)


async def _opening_the_mini(member: Member) -> list[Message]:
    warm_up = await member.slash("mini")
    for message in warm_up:
        for custom_id in member.club.sample_of(message).button_ids():
            if action_of(custom_id) == "skip-warm-up":
                return await member.press(message, custom_id)
    return warm_up


async def _missing_in_the_mini(member: Member) -> list[Message]:
    return await member.miss(await _opening_the_mini(member))


async def _solving_the_mini(member: Member) -> list[Message]:
    return await member.solve(await _opening_the_mini(member))


async def _solving_a_puzzle(member: Member) -> list[Message]:
    return await member.solve(await member.slash("puzzle"))


async def _winning_the_daily(member: Member) -> list[Message]:
    return await member.type_moves(_a_win(await member.position(await member.slash("daily"))))


async def _winning_with_a_mistake(member: Member) -> list[Message]:
    await member.slash("play", deal=_EASY_DEAL)
    return await member.type_moves(_a_win_with_a_detour())


async def _playing_a_move(member: Member) -> list[Message]:
    await member.slash("play", deal=_EASY_DEAL)
    line = _a_win(bastion.deal(_EASY_DEAL))
    return await member.type_moves(line[: [move.goes_home for move in line].index(False) + 1])


async def _playing_in_text(member: Member) -> list[Message]:
    for panel in await member.slash("settings"):
        await member.press(panel, "set:text_board:1")
    return await member.slash("play", deal=_EASY_DEAL)


async def _asking_for_a_hopeless_hint(member: Member) -> list[Message]:
    await member.slash("play", deal=_IMPOSSIBLE_DEAL)
    return await member.slash("hint")


@cache
def _a_win(position: bastion.Position) -> Sequence[Move]:
    return bastion.solve(position, "short").moves


@cache
def _a_win_with_a_detour() -> Sequence[Move]:
    """Return a win in which a card goes somewhere and comes back, for a review to find."""
    position = bastion.deal(_EASY_DEAL)
    line = _a_win(position)
    for index, move in enumerate(line):
        for away in () if move.goes_home else position.legal_moves():
            back, replies = Move(away.card, position.place_of(away.card)), position.play(away).legal_moves()
            if back in replies and not any(each.goes_home for each in replies):
                return [*line[:index], away, back, *line[index:]]
        position = position.play(move)
    return line
