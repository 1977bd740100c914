import json

import pytest

import bastion
from bastion.engine.aids import with_collecting


def test_a_puzzle_is_printed_without_its_answer(cli):
    code, out, _ = cli("puzzle", "#1")
    assert (code, out.splitlines()[:3]) == (
        0,
        ["Puzzle 1: win in 3", "Home: KC 7D KH AS", "Cell a: 8S   Cell b: KS"],
    )
    assert ">" not in out
    assert cli("puzzle", 1, "--answer").out == f"{out}\nAnswer (reverse a run): 4S>6 3S>6 KD>a\n"


def test_json_has_the_position_and_par_and_on_request_a_win(cli):
    facts = json.loads(cli("puzzle", 2, "--json").out)
    assert (facts["position"], facts["par"]) == (str(bastion.puzzle(2).position), 4)
    assert not {"idea", "moves"} & set(facts)
    moves = json.loads(cli("puzzle", 2, "--json", "--answer").out)["moves"]
    position = bastion.Position.parse(facts["position"])
    assert len(moves) == 4
    assert position.play_all(with_collecting(position, map(bastion.Move.parse, moves))).is_won


def test_a_puzzle_is_saved_as_a_picture(cli, folder):
    assert cli("puzzle", 1, "--picture", "one.png").out == "Saved one.png\nPuzzle 1: win in 3\n"
    assert (folder / "one.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("0", "is not a puzzle"),
        ("-1", "is not a puzzle"),
        ("2147483648", "is not a puzzle"),
        ("1-3", "is not a puzzle"),
        ("1 --picture one.jpg", "must end in .png"),
        ("1 --picture one.png --json", "not both"),
    ],
)
def test_a_bad_request_for_a_puzzle_gets_one_line(cli, folder, arguments, words):
    code, out, err = cli("puzzle", *arguments.split())
    assert code and not out and words in err and err.count("\n") == 1
    assert not list(folder.iterdir())
