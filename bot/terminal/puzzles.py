"""`bastion puzzle`."""

import json
from pathlib import Path

import bastion
from bastion.engine.moves import write_line
from bastion.engine.notation.plain import read_number
from bastion.engine.puzzles import LAST_PUZZLE
from bot.problems import BadInput
from bot.terminal.deals import layout, save_picture


def show(text: str, picture: Path | None, *, as_json: bool, with_answer: bool) -> None:
    number = read_number(text)
    if number is None or not 1 <= number <= LAST_PUZZLE:
        raise BadInput(f"{text!r} is not a puzzle. Puzzles are numbered from 1 to {LAST_PUZZLE}.")
    if picture and as_json:
        raise BadInput("Give --picture or --json, not both.")
    puzzle = bastion.puzzle(number)
    if as_json:
        facts = {
            "puzzle": number,
            "position": str(puzzle.position),
            "par": puzzle.par,
            "rating": puzzle.rating,
        }
        answer = {"idea": puzzle.idea, "moves": list(map(str, puzzle.solution()))} if with_answer else {}
        print(json.dumps(facts | answer))
        return
    heading = f"Puzzle {number}: win in {puzzle.par}"
    if picture:
        save_picture(puzzle.position, picture)
        print(heading)
    else:
        home = " ".join(map(str, puzzle.position.foundation_tops())) or "-"
        print(layout(f"{heading}\nHome: {home}", puzzle.position))
    if with_answer:
        print(f"\nAnswer ({puzzle.idea.replace('-', ' ')}): {write_line(puzzle.solution())}")
