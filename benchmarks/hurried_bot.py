"""`bastion run`, with a schedule that runs six times as fast and a clock that a benchmark can turn.

SIGUSR1 moves the time of day on by half an hour. SIGUSR2 has the schedule do a thousand rounds.
"""

import asyncio
import signal
import sys
from datetime import timedelta

from cogs.kit import pace
from cogs.posts import poster

STEP, HURRY, IDLE_ROUNDS = timedelta(minutes=30), 6, 1000
DONE = "The schedule has looked."


def main() -> None:
    import discord

    from bot import cli

    pass

    real_now, skipped, looking = discord.utils.utcnow, [timedelta()], set()

    async def look(schedule: poster.Poster, step: timedelta, rounds: int) -> None:
        skipped[0] += step
        for _ in range(rounds):
            schedule._has_news = True
            await schedule._tick()
        print(DONE, flush=True)

    async def listen(schedule: poster.Poster) -> None:
        def on_signal(step: timedelta, rounds: int) -> None:
            looking.add(asyncio.create_task(look(schedule, step, rounds)))

        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, on_signal, STEP, 1)
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR2, on_signal, timedelta(), IDLE_ROUNDS)

    discord.utils.utcnow = lambda: real_now() + skipped[0]
    poster.Poster.cog_load = listen  # type: ignore[method-assign, assignment]
    poster.TICK_SECONDS //= HURRY
    pace.JOBS_A_SECOND *= HURRY
    pace.REQUESTS_A_SECOND *= HURRY
    sys.argv = ["bastion", "run"]
    cli.main()


if __name__ == "__main__":
    main()
