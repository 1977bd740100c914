"""`bastion deal` and `bastion solve`."""

import json
import re
import sys
import textwrap
from collections import Counter
from itertools import zip_longest
from pathlib import Path

import typer

import bastion
from bastion import Effort, Position, Solution, Variant, Verdict
from bastion.engine.deals import LAST_DEAL
from bastion.engine.moves import CELLS, COLUMNS, count_moves, write_line
from bastion.engine.notation.plain import plain, read_number
from bastion.engine.notation.tokens import MAX_LENGTH
from bot.problems import BadInput, Problem

_LONG_RANGE = 10


def read_deals(text: str) -> range:
    ends = [read_number(end) or 0 for end in re.split(r"-|\.{2,3}", plain(text), maxsplit=1)]
    first, last = ends[0], ends[-1]
    if not (1 <= first <= LAST_DEAL and 1 <= last <= LAST_DEAL):
        raise BadInput(f"{text!r} is not a deal. Deals are numbered from 1 to {LAST_DEAL}.")
    if first > last:
        raise BadInput(f"The range {text} runs backwards. Try {last}-{first}.")
    return range(first, last + 1)


def show(text: str, game: Variant, picture: Path | None) -> None:
    numbers = read_deals(text)
    if len(numbers) > 1:
        raise BadInput("Give one deal, not a range.")
    position = bastion.deal(numbers[0], game)
    if picture is None:
        print(layout(f"{game.rules.name} deal {numbers[0]}", position))
    else:
        save_picture(position, picture)


def save_picture(position: Position, picture: Path) -> None:
    if picture.suffix.lower() != ".png":
        raise BadInput(f"The picture is a PNG, so {picture} must end in .png.")
    import renderer

    try:
        picture.write_bytes(renderer.draw_board(position))
    except OSError as error:
        raise Problem(f"Cannot write {picture}: {error.strerror}.") from None
    print(f"Saved {picture}")


def layout(heading: str, position: Position) -> str:
    cells = [f"Cell {place}: {card or '-'}" for place, card in zip(CELLS, position.cells, strict=False)]
    rows = [COLUMNS, *zip_longest(*position.columns, fillvalue="")]
    table = ["  ".join(f"{each!s:>3}" for each in row).rstrip() for row in rows]
    return "\n".join([heading, *(["   ".join(cells)] if cells else []), "", *table])


def solve(text: str, game: Variant, effort: Effort, *, as_json: bool) -> None:
    numbers, verdicts = read_deals(text), Counter[Verdict]()
    has_bar = len(numbers) >= _LONG_RANGE and sys.stderr.isatty()
    with typer.progressbar(
        numbers, label="Solving", file=sys.stderr, show_pos=True, hidden=not has_bar
    ) as bar:
        for number in bar:
            solution = bastion.solve(bastion.deal(number, game), effort)
            verdicts[solution.verdict] += 1
            if has_bar:  # rub it out, in case the results go to the same terminal
                typer.echo("\r\033[K", nl=False, err=True)
            print((_as_json if as_json else _in_words)(number, game, solution), flush=True)
    if len(numbers) > 1 and not as_json:
        counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict)
        print(f"{len(numbers)} deals: {counts}.")


def _as_json(number: int, game: Variant, solution: Solution) -> str:
    return json.dumps(
        {
            "deal": number,
            "game": game,
            "verdict": solution.verdict,
            "score": count_moves(solution.moves) if solution.verdict is Verdict.WINNABLE else None,
            "is_shortest": solution.is_shortest,
            "moves": list(map(str, solution.moves)),
        }
    )


def _in_words(number: int, game: Variant, solution: Solution) -> str:
    heading = f"{game.rules.name} deal {number}: {solution.verdict}"
    if solution.verdict is not Verdict.WINNABLE:
        return heading
    proof = "par" if solution.is_shortest else "not proven shortest"
    heading += f" in {count_moves(solution.moves)} moves ({proof})"
    # One /move takes only so much, so a longer line comes in parts. The first leaves room for the heading.
    parts = textwrap.wrap(write_line(solution.moves), MAX_LENGTH, initial_indent=" " * (len(heading) + 2))
    return "\n".join([heading, *map(str.lstrip, parts)])
