import doctest
import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
from PIL import Image

import bastion
from bastion.engine.notation.tokens import MAX_LENGTH
from data.sqlite import upgrading
from tests.support.script import SCRIPT

MANUAL = Path(__file__).parents[2] / "docs/command-line.md"


def test_help_lists_every_command_and_version_works(cli):
    code, out, _ = cli("--help")
    commands = [line.split()[0] for line in out.partition("Commands:\n")[2].splitlines()]
    listed = "run setup service demo check deal solve puzzle status backup restore copy-to"
    assert (code, " ".join(commands)) == (0, listed)
    assert cli("--version").out == f"bastion {version('bastion-solitaire')}\n"


@pytest.mark.process
def test_a_solver_process_pays_nothing_for_importing_the_script():
    code = "import sys; before = set(sys.modules); import bot.cli; print(*sorted(set(sys.modules) - before))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["bot", "bot.cli"]


def test_deal_prints_the_layout_in_the_manual(cli):
    out = cli("deal", 2).out
    assert out in MANUAL.read_text("utf-8")
    assert out.splitlines()[-1].split() == [str(column[-1]) for column in bastion.deal(2).columns]


def test_fortress_has_no_cells_and_two_longer_columns(cli):
    out = cli("deal", "#1,000", "--game", "Fortress").out
    assert out.startswith("Fortress deal 1000\n\n") and len(out.splitlines()[-1].split()) == 2


def test_deal_saves_a_picture(cli):
    assert cli("deal", 2, "--picture", "board.png").code == 0
    with Image.open("board.png") as picture:
        assert picture.format == "PNG" and picture.width > picture.height


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("deal 0", "is not a deal"),
        ("deal -1", "is not a deal"),
        ("deal 2147483648", "is not a deal"),
        ("deal 1.5", "is not a deal"),
        ("deal 1-3", "one deal"),
        ("deal 1 --picture board.jpg", "must end in .png"),
        ("deal 1 --picture missing/board.png", "Cannot write"),
        ("solve two", "is not a deal"),
        ("solve 1-", "is not a deal"),
        ("solve 1,2", "is not a deal"),
        ("solve 9-3", "Try 3-9"),
        ("backup copy.db", "There is no database"),
        ("restore copy.db", "There is no file"),
    ],
)
def test_bad_input_gets_one_line(cli, folder, arguments, words):
    code, out, err = cli(*arguments.split())
    assert code and not out and words in err and err.count("\n") == 1
    assert not list(folder.iterdir())


def test_a_wrong_choice_lists_the_right_ones(cli):
    code, _, err = cli("solve", 1, "--effort", "best")
    assert code == 2 and "'quick', 'short', 'shortest'" in err


def test_json_has_a_line_for_each_deal_and_its_moves_win(cli):
    code, out, err = cli("solve", "45-46", "--json", "--effort", "quick")
    won, lost = map(json.loads, out.splitlines())
    assert (code, err, lost["verdict"], lost["score"], lost["moves"]) == (0, "", "impossible", None, [])
    position = bastion.deal(won["deal"], won["game"])
    for move in won["moves"]:
        position = position.play(move)
    assert position.is_won and won["score"] == sum(not move.endswith("home") for move in won["moves"])


@pytest.mark.parametrize("effort", ["quick", "short"])
async def test_the_line_wins_when_pasted_into_move(cli, world, effort):
    _, *parts = cli("solve", 1, "--effort", effort).out.splitlines()
    await world.alice.slash("play", deal=1)
    boards = [await world.alice.slash("move", moves=part) for part in parts]
    assert "You won" in boards[-1].text


def test_a_range_ends_with_a_count_and_no_line_is_too_long_to_paste(cli):
    _, out, err = cli("solve", "1-20", "--effort", "quick")
    assert out.splitlines()[-1].startswith("20 deals: ") and out.endswith(" 0 unknown.\n")
    assert max(map(len, out.splitlines())) <= MAX_LENGTH and not err


def test_a_terminal_gets_a_progress_bar_on_standard_error(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = cli("solve", "1-10", "--effort", "quick", "--json")
    assert "10/10" in err and len([json.loads(line) for line in out.splitlines()]) == 10


@pytest.mark.process
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("how", ["closed pipe", "Ctrl-C"])
def test_stopping_a_long_range_is_quiet(how):
    command = [SCRIPT, "solve", "1-100000", "--effort", "quick"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A background job inherits an ignored SIGINT, which Python would leave ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if how == "Ctrl-C":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read().strip() == b""
    assert process.returncode == (130 if how == "Ctrl-C" else 1)


def test_backup_and_restore_go_there_and_back(cli, folder, monkeypatch):
    monkeypatch.setenv("BASTION_DATABASE", "live.db")
    upgrading.prepare(folder / "live.db")
    assert cli("backup", "copy.db").code == 0
    assert "--overwrite" in cli("backup", "copy.db").err
    assert cli("backup", "copy.db", "--overwrite").code == 0
    with closing(sqlite3.connect("live.db")) as connection:
        connection.execute("DROP TABLE servers")
    code, out, _ = cli("restore", "copy.db")
    assert code == 0 and Path(out.split("kept as ")[1].strip()).is_file()
    with closing(sqlite3.connect("live.db")) as connection:
        assert connection.execute("SELECT count(*) FROM servers").fetchone() == (0,)


def test_the_demo_without_its_extra_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    code, _, err = cli("demo")
    assert code == 1 and '".[demo]"' in err and err.count("\n") == 1


def test_the_manuals_python_example_runs():
    example = MANUAL.read_text("utf-8").split("```pycon")[1].split("```")[0]
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(example, {}, "manual", None, 0))
    assert outcome.attempted and not outcome.failed
