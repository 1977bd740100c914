"""Puzzles and the Mini as Discord shows them."""

import json

from bastion.engine.moves import write_line
from tests.features.puzzles.tapping import puzzles_of, tap_out
from tests.puzzling import by_number, skip_warm_up, slash_mini, wrong_moves


async def test_a_newcomer_solves_a_win_in_3_from_home_by_buttons_alone(world):
    board = await world.alice.pick(await world.alice.slash("bastion"), "Puzzles")
    assert "Puzzle 1 · win in 3" in board.text and board.private
    await tap_out(world.alice, board, by_number()[1])
    assert "Solved!\n🟩🟩🟩 · no misses\n" in board.text and "**reverse a run**" in board.text
    assert "Your rating appears after 4 more puzzles" in board.text
    assert "Puzzle 1 " not in (await world.alice.click(board, "Next")).text
    stats = await world.alice.slash("stats")
    assert "won 1 of 1" in stats.text and "No finished" not in stats.text


async def test_a_miss_is_taken_back_with_a_reason_and_nothing_shown_gives_the_answer(world):
    puzzle = by_number()[2]
    before = await world.alice.slash("puzzle", number=2)
    wrong = wrong_moves(puzzle, puzzle.position)[0]
    missed = await world.alice.slash("move", moves=str(wrong))
    assert f"❌ Not **{wrong.card.label}" in missed.text and "1 miss" in missed.text
    assert missed.rows == before.rows and missed.file != before.file
    assert ">" not in json.dumps([missed.controls, missed.attachment.description])
    assert [each["style"] for each in missed.controls] == [each["style"] for each in before.controls]
    offered = await world.alice.actor.autocomplete(world.channel, "move", "moves", "")
    movable = {card.label for _, card in puzzle.position.tops() if puzzle.position.destinations(card)}
    assert {choice["value"].split()[0] for choice in offered if "…" not in choice["value"]} == movable


async def test_the_minis_share_is_a_line_of_squares(world):
    await slash_mini(world.alice)
    (mini,) = puzzles_of(world, world.alice)
    await world.alice.slash("move", moves=str(wrong_moves(mini, mini.position)[0]))
    solved = await world.alice.slash("move", moves=write_line(mini.solution()))
    shared = await world.alice.click(solved, "Share")
    assert shared.text.splitlines()[1:] == [
        "Bastion Mini · Thu 1 Jan 2026 · 1 miss",
        "🟨" + "🟩" * (mini.par - 1),
        "🔥 1-day streak",
    ]
    assert not shared.private and not shared.stored.attachments
    assert "Mini · Thu 1 Jan" in (await skip_warm_up(world.bob, await world.bob.click(shared, "Play"))).text
    assert "unranked" in (await world.bob.slash("mini", day="Dec 31")).text


async def test_a_newcomer_goes_from_the_post_through_skip_and_rules_to_the_solution_and_the_record(world):
    alice = world.alice
    await world.admin.slash("setup", channel=world.channel)
    board = await alice.click(world.posts()[0], "Mini")
    assert "Warm-up 1 of 3" in board.text and board.private
    await alice.click(board, "Skip")
    before = board.text
    assert "Mini · Thu 1 Jan" in before and "Send every card home in **5 moves**\n" in before
    assert "**miss**" in (await alice.click(board, "Rules")).text and board.text == before
    assert "Solve it first" in (await alice.forge(board, f"solution:{world.today}")).text
    (mini,) = puzzles_of(world, alice)
    await tap_out(alice, board, mini)
    assert "Solved" in board.text and board.buttons["Results"]["custom_id"] == f"results:{world.today}:mini"
    solution = await alice.click(board, "Solution")
    assert solution.private and solution.file.startswith(b"GIF") and "\n5. " in solution.text
    stats = await alice.slash("stats")
    assert "played **1** · perfect **1**" in stats.text and stats.file.startswith(b"\x89PNG")
    await alice.click(stats, "Back")
    assert "Wed 31 Dec 2025 · win in" in (await alice.pick(stats, "Wed 31 Dec 2025")).text


async def test_another_puzzle_asks_while_a_rated_one_waits(world):
    await world.alice.slash("puzzle")
    asked = await world.alice.slash("puzzle", number=20)
    assert "Rated puzzle 1 is waiting" in asked.text
    assert "Puzzle 20" in (await world.alice.click(asked, "Play")).text and "unrated" in asked.text


async def test_a_mini_finished_after_watching_its_solution_is_not_perfect(world):
    board = await slash_mini(world.alice)
    (puzzle,) = puzzles_of(world, world.alice)
    assert "Fewest misses wins" in board.text
    await world.skip(hours=37)
    assert (await world.alice.forge(board, "solution:2026-01-01")).file.startswith(b"GIF")
    assert "Fewest misses wins" not in (await world.alice.slash("mini", day="yesterday")).text
    solved = await world.alice.slash("move", moves=" ".join(map(str, puzzle.solution())))
    assert "🟦" in solved.text and "Next Mini" not in solved.text
    assert "perfect **0**" in (await world.alice.slash("stats")).text


async def test_a_text_board_does_not_speak_of_colour(world):
    await world.alice.switch("Text board")
    board = await world.alice.slash("puzzle", number=2)
    for text in (board.text, (await world.alice.click(board, "Rules")).text):
        assert "Uncover the next card for home" in text and "colour" not in text
