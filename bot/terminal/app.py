"""The commands, their options and their help."""

import io
import signal
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bastion import Effort, Variant
from bot.problems import BadInput, Misconfigured, Problem
from bot.terminal import deals, puzzles
from data.errors import StorageError, UnusableDatabase

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they can print local variables, such as the token
    context_settings={"help_option_names": ["-h", "--help"]},
)

Game = Annotated[
    Variant, typer.Option(case_sensitive=False, help="Fortress has no cells, and Ten by One has one.")
]
File = Annotated[str, typer.Argument(metavar="FILE", help="The backup, or - for a pipe.")]
Picture = Annotated[
    Path | None, typer.Option("--picture", "-o", metavar="FILE.png", help="Save the board's picture.")
]
# Lets "-1" through as a deal, to be refused in our own words.
_NEGATIVE_NUMBERS = {"ignore_unknown_options": True}


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"bastion {version('bastion-solitaire')}")
        raise typer.Exit


@app.callback()
def bastion(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Bastion solitaire for Discord. Settings come from the environment, or from .env in this folder."""


@app.command()
def run() -> None:
    """Run the bot on Discord. At a terminal, it asks for a token if it has none."""
    _exit_on_signals()
    from bot.settings import load_settings
    from bot.setup import wizard

    if load_settings().token or not wizard.is_at_a_terminal() or wizard.set_up():
        _start_the_bot()


@app.command()
def setup(
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing, and do not start.")] = False,
) -> None:
    """Save a token, set up the application and get the invite link."""
    from bot.setup import wizard

    if wizard.set_up(is_agreed=yes):
        _exit_on_signals()
        _start_the_bot()


@app.command()
def service(
    only_print: Annotated[bool, typer.Option("--print", help="Print the unit, and write nothing.")] = False,
) -> None:
    """Write a systemd unit that keeps this install running."""
    from bot.terminal.service import print_unit, write_unit

    (print_unit if only_print else write_unit)()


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


@app.command()
def check(
    channel: Annotated[
        str | None,
        typer.Option(
            metavar="ID", help="Also send every kind of screen to this channel, and delete it again."
        ),
    ] = None,
) -> None:
    """Test the settings, database, picture, token and table."""
    from bot.terminal import checks

    if not checks.check(channel):
        raise typer.Exit(1)


@app.command(context_settings=_NEGATIVE_NUMBERS)
def deal(
    number: Annotated[str, typer.Argument(metavar="N", help="A deal number.")],
    game: Game = Variant.BASTION,
    picture: Picture = None,
) -> None:
    """Print a deal's layout, or save its picture."""
    deals.show(number, game, picture and picture.expanduser())


@app.command(context_settings=_NEGATIVE_NUMBERS)
def solve(
    numbers: Annotated[str, typer.Argument(metavar="N[-M]", help="A deal number, or a range such as 1-100.")],
    game: Game = Variant.BASTION,
    effort: Annotated[
        Effort, typer.Option(case_sensitive=False, help="Any win, a win close to par, or par itself.")
    ] = Effort.SHORT,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each deal.")] = False,
) -> None:
    """Find a winning line, ready to paste into /move."""
    deals.solve(numbers, game, effort, as_json=as_json)


@app.command(context_settings=_NEGATIVE_NUMBERS)
def puzzle(
    number: Annotated[str, typer.Argument(metavar="N", help="A puzzle number.")],
    picture: Picture = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON.")] = False,
    answer: Annotated[bool, typer.Option("--answer", help="Also give its idea and a shortest win.")] = False,
) -> None:
    """Print a win-in-N puzzle, or save its picture."""
    puzzles.show(number, picture and picture.expanduser(), as_json=as_json, with_answer=answer)


@app.command()
def status(as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False) -> None:
    """Show use, failing posts, backups and queues. Safe while the bot runs."""
    from bot.terminal import status_report

    status_report.show(as_json=as_json)


@app.command()
def backup(
    file: File,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to FILE. Safe while the bot runs."""
    from bot.terminal import copying

    copying.back_up(file, overwrite=overwrite)


@app.command()
def restore(file: File) -> None:
    """Replace the database with FILE. Stop the bot first."""
    from bot.terminal import copying

    copying.restore(file)


# Typer's own complaint about an extra argument would repeat it, password and all.
@app.command(context_settings={"allow_extra_args": True})
def copy_to(
    context: typer.Context,
    url: Annotated[str, typer.Argument(metavar="URL", help="postgresql://USER:PASSWORD@HOST:5432/NAME")],
) -> None:
    """Copy the SQLite database to an empty PostgreSQL one. Stop the bot first."""
    if context.args:
        raise BadInput("copy-to takes one URL, in quotes. It copies the file that BASTION_DATABASE names.")
    from bot.terminal import copying

    copying.copy_to(url)


def _start_the_bot() -> None:
    from bot import lifetime
    from bot.settings import load_settings

    lifetime.run(load_settings())


def _exit_on_signals() -> None:
    """Exit at once on a signal, since nothing needs finishing until the bot is up."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))


def start() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a path or a name may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        app(prog_name="bastion")
    except (Problem, StorageError) as error:
        print(error, file=sys.stderr)
        if isinstance(error, UnusableDatabase):
            sys.exit(Misconfigured.exit_code)
        sys.exit(error.exit_code if isinstance(error, Problem) else 1)
