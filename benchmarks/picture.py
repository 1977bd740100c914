"""What a board costs to draw, beside saving the same picture as a default RGB PNG.

Run with `python -m benchmarks.picture`. Times are CPU time, so a busy machine matters little.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from statistics import median
from typing import TypeVar

from PIL import Image

import bastion
from renderer import ChartGame, Marks, Theme, describe, draw_board, draw_chart, draw_replay, warm_up

PLAYERS, TAPS, ROUNDS = 50, 30, 5

Frame = tuple[bastion.Position, Marks]
T = TypeVar("T")


def won_games() -> list[list[Frame]]:
    games: list[list[Frame]] = []
    number = 0
    while len(games) < PLAYERS:
        number += 1
        position = bastion.deal(number)
        frames = [(position, Marks())]
        for move in bastion.solve(position, effort="quick").moves:
            origin = position.place_of(move.card)
            position = position.play(move)
            frames.append((position, Marks(move.card, origin)))
        if position.is_won:
            games.append(frames)
    return games


def with_hints(game: list[Frame]) -> list[Frame]:
    return [
        (position, replace(marks, hint=bastion.Move(then.moved, after.place_of(then.moved))))
        for (position, marks), (after, then) in pairwise(game)
        if then.moved
    ]


def interleaved(games: list[list[Frame]]) -> list[Frame]:
    """Every player taps in turn, through the early moves, when the board is fullest."""
    return [game[tap] for tap in range(1, TAPS + 1) for game in games]


def measure(work: Callable[[T], bytes], jobs: Sequence[T]) -> tuple[float, list[int]]:
    """Milliseconds a job in the median round, and the size of each result."""
    rounds = []
    for _ in range(ROUNDS):
        start = time.process_time()
        sizes = [len(work(job)) for job in jobs]
        rounds.append((time.process_time() - start) * 1000 / len(jobs))
    return median(rounds), sizes


def report(name: str, work: Callable[[T], bytes], jobs: Sequence[T], baseline: float | None = None) -> float:
    cost, sizes = measure(work, jobs)
    faster = f"{baseline / cost:6.1f} times faster" if baseline else ""
    print(f"{name:<34}{cost:8.2f}{median(sizes) / 1000:11.1f}{max(sizes) / 1000:12.1f}{faster}")
    return cost


def save_as_rgb(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def main() -> None:
    games = won_games()
    taps = interleaved(games)
    start = time.process_time()
    warm_up()
    print(f"Warming up: {(time.process_time() - start) * 1000:.0f} ms. {PLAYERS} games, interleaved.\n")
    print(f"{'':<34}{'CPU ms':>8}{'median KB':>11}{'largest KB':>12}")
    pictures = [Image.open(BytesIO(draw_board(*frame))).convert("RGB") for frame in taps[:: TAPS + 1]]
    baseline = report("Baseline: only saving as RGB PNG", save_as_rgb, pictures)
    for theme in Theme:
        boards = [(position, marks, theme) for position, marks in taps]
        report(f"Board, {theme}", lambda board: draw_board(*board), boards, baseline)
    hints = interleaved([with_hints(game) for game in games])
    report("Board with a hint", lambda frame: draw_board(*frame), hints, baseline)
    report("Alt text", lambda frame: describe(frame[0]).encode(), taps)
    report("Chart of 20 wins", draw_chart, [[ChartGame(27 + game, 27, game % 3 == 0) for game in range(20)]])
    report("Replay of a whole game", draw_replay, games[:3])


if __name__ == "__main__":
    main()
