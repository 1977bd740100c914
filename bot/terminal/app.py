"""The commands, their options and their help."""

import signal
import sys
from importlib.util import find_spec
from typing import Annotated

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
    _exit_on_signals()
    from bot import running
    from bot.settings import load_settings

    running.run(load_settings())


@app.command()
def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The page's port; 0 takes a free one.")] = 0,
) -> None:
    """Play in a browser, with no token and no network."""
    _exit_on_signals()
    if not all(map(find_spec, ("simcord", "linkify_it", "markdown_it", "regex"))):
        raise Problem('The demo needs its extra. In the clone, run `make demo` or `pip install ".[demo]"`.')
    from bot.demo import running
    from bot.settings import data_folder

    running.run(data_folder() / "demo.sqlite3", port)


def _exit_on_signals() -> None:
    """Until the bot is up, there is nothing to finish."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def start() -> None:
    try:
        app(prog_name="bastion")
    except (Problem, StorageError) as error:
        print(error, file=sys.stderr)
        sys.exit(getattr(error, "exit_code", 1))
