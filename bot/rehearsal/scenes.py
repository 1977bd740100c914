"""States that pressing buttons at random would not reach, such as a won game."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cache, partial

from simcord.backend.models import Message

import bastion
from bastion.engine.moves import Move
from bot.rehearsal.club import Club, Member

Steps = Callable[[Member], Awaitable[list[Message]]]
Scene = Callable[[], Awaitable[tuple[Member, list[Message]]]]  # whose turn it is, and what they see

HOUR = 13  # of the post and the reminder. By then yesterday has ended everywhere, so its replays are open
_EASY_DEAL, _IMPOSSIBLE_DEAL = 3, 7


async def first_day(club: Club) -> Member:
    """Start the daily post, and have some members finish. Return one who will be reminded tomorrow."""
    early = club.join()
    await early.press(await _solving_the_mini(early), "share:")  # in the channel, while there is no thread
    await club.join(is_admin=True).slash("setup", channel=club.channel, hour=HOUR, thread=True)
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
        _winning_a_level,
        _winning_the_daily,
        _winning_with_a_mistake,
        _reviewing_a_win,
        _sharing_a_win,
        _choosing_a_place_together,
        _playing_a_move,
        _playing_in_text,
        _tapping_anothers_board,
        _asking_for_a_hopeless_hint,
        *commands,
    ]

    async def coming_back() -> tuple[Member, list[Message]]:
        posts = [each for each in club.env.backend.messages[club.channel.id].values() if each.attachments]
        return regular, [*posts, *await regular.slash("stats")]

    return [*(partial(_with_a_newcomer, club, each, is_admin=False) for each in steps), coming_back]


def for_admins(club: Club, regular: Member) -> list[Scene]:
    """These come last, since they end by deleting the server's data."""

    async def checking_a_result(admin: Member) -> list[Message]:
        return await admin.slash("result", member=regular.actor, day="yesterday")

    async def choosing_a_role(admin: Member) -> list[Message]:
        shown = await admin.slash("setup", role=club.guild.create_role("Players", mentionable=True))
        return await admin.press(shown, "give-role")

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
    return await member.press(await member.slash("mini"), "skip-warm-up")


async def _missing_in_the_mini(member: Member) -> list[Message]:
    return await member.miss(await _opening_the_mini(member))


async def _solving_the_mini(member: Member) -> list[Message]:
    return await member.solve(await _opening_the_mini(member))


async def _solving_a_puzzle(member: Member) -> list[Message]:
    return await member.solve(await member.slash("puzzle"))


async def _winning_a_level(member: Member) -> list[Message]:
    journey = await member.press(await member.slash("bastion"), "journey")
    return await member.solve(await member.press(journey, "level"))


async def _winning_the_daily(member: Member) -> list[Message]:
    return await member.type_moves(_a_win(await member.position(await member.slash("daily"))))


async def _winning_with_a_mistake(member: Member) -> list[Message]:
    await member.slash("play", deal=_EASY_DEAL)
    return await member.type_moves(_a_win_with_a_detour())


async def _reviewing_a_win(member: Member) -> list[Message]:
    return await member.press(await _winning_with_a_mistake(member), "review:")


async def _sharing_a_win(member: Member) -> list[Message]:
    return await member.press(await _winning_with_a_mistake(member), "share:")


async def _choosing_a_place_together(member: Member) -> list[Message]:
    board = await member.slash("together", deal=_EASY_DEAL)
    position = await member.position(board)
    card = max((card for _, card in position.tops()), key=lambda card: len(position.destinations(card)))
    return [*await member.press(board, f"together-tap:.*:{card}"), *await member.press(board, "together-end")]


async def _playing_a_move(member: Member) -> list[Message]:
    await member.slash("play", deal=_EASY_DEAL)
    line = _a_win(bastion.deal(_EASY_DEAL))
    return await member.type_moves(line[: [move.goes_home for move in line].index(False) + 1])


async def _playing_in_text(member: Member) -> list[Message]:
    await member.press(await member.slash("settings"), "set:text_board")
    return await member.slash("play", deal=_EASY_DEAL)


async def _tapping_anothers_board(member: Member) -> list[Message]:
    return await member.press(await member.club.join().slash("play", deal=_EASY_DEAL), "tap:")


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
