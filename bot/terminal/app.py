"""The commands, their options and their help."""

import signal
import sys

import typer

from bot.problems import Problem
from data.errors import StorageError

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback()
def bastion() -> None:
    """Bastion solitaire for Discord."""


@app.command()
def run() -> None:
    """Run the bot on Discord."""
    for number in (signal.SIGINT, signal.SIGTERM):  # until the bot is up, there is nothing to finish
        signal.signal(number, lambda *_: sys.exit(0))
    from bot import running
    from bot.settings import load_settings

    running.run(load_settings())


def start() -> None:
    try:
        app(prog_name="bastion")
    except (Problem, StorageError) as error:
        print(error, file=sys.stderr)
        sys.exit(getattr(error, "exit_code", 1))
