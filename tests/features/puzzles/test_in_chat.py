"""Puzzles, the Mini and races as Discord shows them."""

import json

from bastion.engine.aids import collect
from bastion.engine.moves import write_line
from bastion.engine.puzzles import Puzzle
from cogs.races.cog import SECONDS_BETWEEN_RACE_EDITS
from tests.puzzling import by_number, wrong_moves


def puzzles_of(world, person):
    query = "SELECT puzzles FROM games JOIN players ON last_game = games.id WHERE players.id = ?"
    return [Puzzle.read(line) for line in world.sql(query, person.id)[0][0].split("\n")]


async def tap_out(person, board, puzzle):
    position = puzzle.position
    for move in puzzle.solution():
        await person.click(board, move.card.label)
        if "Where should" in board.text:
            target = position.top(move.to)
            await person.click(board, target.label if target else f"({move.to})")
        position = collect(position.play(move))[0]


async def test_a_newcomer_solves_a_win_in_3_from_help_by_buttons_alone(world):
    board = await world.alice.click(await world.alice.slash("help"), "Puzzle")
    assert "Puzzle 1 · win in 3" in board.text and board.private
    await tap_out(world.alice, board, by_number()[1])
    assert "Solved!\n🟩🟩🟩 · no misses\nThe idea: **reverse a run**.\nYour rating: 15" in board.text
    assert "Puzzle 1 " not in (await world.alice.click(board, "Next puzzle")).text
    stats = await world.alice.slash("stats")
    assert "won 1 of 1" in stats.text and stats.attachment.filename.startswith("rating")


async def test_a_miss_is_taken_back_with_a_reason_and_nothing_shown_gives_the_answer(world):
    puzzle = by_number()[2]
    before = await world.alice.slash("puzzle", number=2)
    wrong = wrong_moves(puzzle, puzzle.position)[0]
    missed = await world.alice.slash("move", moves=str(wrong))
    assert f"❌ Not **{wrong.card.label}" in missed.text and "1 miss" in missed.text
    assert missed.rows == before.rows and missed.file == before.file
    assert ">" not in json.dumps([missed.controls, missed.attachment.description])
    assert {each["style"] for each in missed.controls} == {2}
    offered = await world.alice.actor.autocomplete(world.channel, "move", "moves", "")
    movable = {card.label for _, card in puzzle.position.tops() if puzzle.position.destinations(card)}
    assert {choice["value"].split()[0] for choice in offered if "…" not in choice["value"]} == movable


async def test_the_minis_share_is_a_line_of_squares(world):
    await world.alice.slash("mini")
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
    assert "Mini · Thu 1 Jan" in (await world.bob.click(shared, "Play")).text
    assert "unranked" in (await world.bob.slash("mini", day="Dec 31")).text


async def test_a_race_is_one_message_edited_in_batches_through_a_restart(world):
    post = await world.alice.slash("race")
    hers, his = await world.alice.click(post, "Join"), await world.bob.click(post, "Join")
    assert hers.private and not post.private and hers.rows == his.rows
    for puzzle in puzzles_of(world, world.bob)[:2]:
        await tap_out(world.bob, his, puzzle)
    await world.env.advance_time(SECONDS_BETWEEN_RACE_EDITS)
    assert post.text.splitlines()[-2].startswith("🥇") and "2 solved, no misses ⏱️" in post.text
    assert len([each for each in world.env.http_requests if each.path.endswith(f"/messages/{post.id}")]) <= 2
    await world.restart()
    await world.tick(7)
    assert "final standings" in post.text and post.enabled == ["Rematch"]
    await world.bob.click(his, his.enabled[0])
    assert "personal best" in his.text and "Place 1 of 2" in his.text
    again = await world.bob.click(post, "Rematch")
    assert (
        "Race · puzzle 1" in world.bob.last_result.followups[-1].embeds[0].title and "Join" in again.enabled
    )
    assert "Race · puzzle 1" in (await world.alice.click(post, "Rematch")).text
    assert len(world.posts()) == 2


async def test_a_race_goes_on_when_its_message_is_deleted(world):
    post = await world.alice.slash("race")
    board = await world.alice.click(post, "Join")
    world.env.backend.delete_message(post.channel_id, post.id)
    await tap_out(world.alice, board, puzzles_of(world, world.alice)[0])
    await world.tick()
    await world.alice.click(board, "Stop racing")
    assert "1 solved" in (await world.alice.click(board, "Stop racing")).text
    assert board.enabled == ["Rematch"]
