"""Playing levels with their solutions in hand."""

import bastion
from bastion.engine.aids import collect
from bastion.engine.moves import Move
from bastion.engine.outlook import has_no_way_forward
from bastion.features.journey.commands import OpenLevel


def paid_moves(number):
    return [move for move in bastion.level(number).solution if not move.goes_home]


def line_of(number, detours=0):
    """A level's solution, made two moves longer by each detour: a card goes somewhere and comes back."""
    line, position = paid_moves(number), bastion.level(number).position
    for at, move in enumerate(line):
        for away in position.legal_moves():
            after, back = position.play(away), Move(away.card, position.place_of(away.card))
            if not detours or (back in after.legal_moves() and not collect(after)[1]):
                return " ".join(map(str, [*line[:at], *[away, back] * detours, *line[at:]]))
        position = collect(position.play(move))[0]
    raise AssertionError("the solution has no room for a detour")


async def win(guest, number, detours=0):
    await guest(OpenLevel(number))
    return await guest.move(line_of(number, detours))


async def reach(guest, number):
    """Open a level's chapter by winning the last of the one before, and play on as far as that level."""
    for each in range(max(1, (number - 1) // 10 * 10), number):
        await win(guest, each)
    return await guest(OpenLevel(number))


def way_to_a_dead_end(number):
    """The fewest moves after which no card can ever go home."""
    ways = [(bastion.level(number).position, [])]
    seen = set()
    for position, way in ways:
        if has_no_way_forward(position):
            return " ".join(map(str, way))
        for move in position.legal_moves():
            if (after := collect(position.play(move))[0]) not in seen and len(way) < 4:
                seen.add(after)
                ways.append((after, [*way, move]))
    return None
