"""A review's mistakes, and trying them again."""

import json
import random

import pytest

import bastion
from activity.game_scene import board_scene
from activity.scenes.review_scene import review_update
from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import MakeMoves, Show, Tap
from bastion.core.refusals import RefusalCode
from bastion.core.views import Action, BoardId
from bastion.engine.moves import count_moves
from bastion.engine.position import Position
from bastion.features.accounts.commands.account import ExportData
from bastion.features.practice.commands.records import SeeRecord
from bastion.features.reviews import searches
from bastion.features.reviews.commands import CloseReview, RetryMistake, ReviewGame
from bastion.features.reviews.refusals import ReviewRefusal
from bastion.words.boards import prompt, title
from bastion.words.reviews import graph_title, own_step
from cogs.reviews.screens import Track, review_screen
from tests.activity.venue import Venue
from tests.club import line_of
from tests.features.practice.losing import losing_line
from tests.features.reviews.games import careless_game, par_of, typed, win_slowly


async def reviewed(player, deal=3, moves=None):
    board = await player.deal(deal)
    if not (await player.move(moves or typed(careless_game(deal, seed=1)))).ending:
        await player.deal(2)
    return await player(ReviewGame(BoardId(board.id.game_id)))


def retry(review, mistake):
    return RetryMistake(BoardId(review.board.id.game_id), mistake.turn)


async def test_the_summary_the_graph_the_menu_and_the_retries_count_the_same_mistakes(alice):
    review = await reviewed(alice)
    turns = [mistake.turn for mistake in review.mistakes]
    assert len(turns) > 1 and f"I found {len(turns)} mistakes." in own_step(review, 0)[1]
    assert review_update(review, 0, is_own=True)["scene"]["graph"]["mistakes"] == turns
    (menu,) = review_screen(review, Track.MINE, 0).rows[2]
    assert [int(option["value"]) for option in menu["options"]] == turns
    retried, turn = [], turns[0]
    while turn:
        board = await alice(RetryMistake(BoardId(review.board.id.game_id), turn))
        retried.append(turn)
        assert title(board.about) == f"Mistake {len(retried)} of {len(turns)}"
        turn = board.about.next_turn
    assert retried == turns


async def test_a_mistake_shows_the_better_move_and_why_in_both_front_ends(alice):
    review = await reviewed(alice)
    for mistake in review.mistakes:
        scene = review_update(review, mistake.turn, is_own=True)["scene"]
        assert scene["marks"]["better"] == [str(mistake.better.card), str(mistake.better.to)]
        assert scene["lines"][2].startswith(f"Better: {mistake.better.card.label}")
        assert scene["lines"][2].count(". ") >= 1
        assert (
            review_screen(review, Track.MINE, mistake.turn)
            .text.replace("**", "")
            .replace("||", "")
            .split("\n")
            == scene["lines"]
        )


async def test_a_retry_accepts_every_move_as_good_and_takes_back_every_other(alice):
    review, accepted = await reviewed(alice), 0
    for mistake in review.mistakes[-2:]:
        for move in mistake.position.legal_moves():
            await alice(retry(review, mistake))
            board, par = await alice.move(str(move)), par_of(mistake.position.play(move))
            is_as_good = par is not None and par + 1 == count_moves(mistake.solution)
            assert (board.about.is_solved, board.position != mistake.position) == (is_as_good, is_as_good)
            assert prompt(board).startswith("✅" if is_as_good else "❌")
            assert ("cannot be won" in prompt(board)) == (par is None)
            accepted += is_as_good and move.card != mistake.better.card
    assert accepted


async def test_the_move_that_lost_can_be_tried_again_and_a_retry_is_in_no_record(club, alice):
    review = await reviewed(alice, 1, losing_line(1)[0])
    mistake, record = review.mistakes[-1], await alice(SeeRecord())
    assert (mistake.wasted, mistake.is_proven, review.needed[mistake.turn]) == (None, True, None)
    await alice(retry(review, mistake))
    assert "cannot be won" in prompt(await alice.move(str(review.played[mistake.turn].moves[0])))
    board = await alice.move(str((await alice(Hint(None))).advice.move))
    assert board.about.is_solved and Action.MOVE not in board.actions and not board_scene(board)["ways"]
    await alice.refused(MakeMoves(None, "1"), ReviewRefusal.RETRY_OVER)
    assert (await alice(Show(None))).about.is_solved
    assert await alice(SeeRecord()) == record
    assert (await alice(CloseReview())).about.deal == 2
    with (await alice(ExportData(10**7))).file as file:
        assert "retry" in [game["kind"] for game in json.load(file)["games"]]


async def test_only_the_owner_can_retry_and_only_a_mistake(alice, bob):
    review = await reviewed(alice)
    await bob.refused(retry(review, review.mistakes[0]), RefusalCode.NOT_YOUR_GAME)
    await alice.refused(RetryMistake(review.board.id, 1), RefusalCode.NOT_IN_THIS_GAME)
    await alice.refused(RetryMistake((await alice.deal(4)).id), RefusalCode.REVIEW_LATER)


async def test_what_is_only_the_best_found_is_not_stated_as_fact(alice, bob, monkeypatch):
    moves = line_of(1, detours=1)
    monkeypatch.setattr(searches, "_BUDGET", 0)
    guessed = await reviewed(bob, 1, moves)
    assert "not proven" in own_step(guessed, guessed.mistakes[0].turn)[1]
    assert "About" in own_step(guessed, 0)[1] and "best found" in graph_title(guessed)
    monkeypatch.undo()
    proven = await reviewed(alice)
    assert "It wasted" in own_step(proven, proven.mistakes[0].turn)[1]
    assert "About" not in own_step(proven, 0)[1] and graph_title(proven) == "Moves still needed"


async def test_a_review_stored_by_an_older_release_gains_its_better_moves(club, alice):
    review = await reviewed(alice)
    await club.sql("UPDATE reviews SET notes = $1", json.dumps([[0] * (len(review.played) - 1), None]))
    assert (await alice(ReviewGame(review.board.id))).mistakes == review.mistakes


async def test_in_chat_a_mistake_is_picked_from_the_menu_and_tried_again_across_a_restart(world):
    await world.alice.slash("play", deal=3)
    board = await world.alice.slash("move", moves=line_of(3, detours=2))
    await world.alice.click(board, "Review")
    await world.alice.pick(board, next(iter(board.options)))
    assert "Mistake 1 of" in board.text and "Better: **||" in board.text
    await world.alice.click(board, "Try again")
    assert "Find a better move" in board.text
    await world.restart()
    await world.alice.click(board, "Hint")
    assert "✅ Right." in (await world.alice.click(board, "Play hint")).text
    assert "Mistake 2 of" in (await world.alice.click(board, "Next mistake")).text
    assert "Better: **" in (await world.alice.click(board, "Review")).text


async def test_at_the_table_the_graph_leads_to_a_mistake_and_close_leaves_its_retry(club):
    async with Venue(club.app) as venue:
        guest = await venue.sit(deal=3)
        await guest.request({"do": "type", "text": line_of(3, detours=2)})
        await guest.press("Review")
        graph = guest.scene["graph"]
        await guest.request(graph["action"] | {"number": graph["mistakes"][0]})
        marks = guest.scene["marks"]
        await guest.press("Try again")
        assert "marks" not in guest.scene
        assert (await guest.move(*marks["tried"]))["refused"].startswith("❌")
        await guest.move(*marks["better"])
        assert guest.note.startswith("✅ Right.")
        await guest.press("Review")
        assert guest.scene["marks"] == marks
        await guest.press("Close")
        assert guest.scene["state"] == "won"


async def test_a_button_posted_by_an_older_release_opens_the_last_mistake(world):
    await world.alice.slash("play", deal=3)
    board = await world.alice.slash("move", moves=line_of(3, detours=2))
    count = len((await world.alice.click(board, "Review")).options)
    assert f"Mistake {count} of {count}" in (await world.alice.forge(board, "slip:1")).text


@pytest.mark.parametrize(("deal", "game", "take_back"), [(3, "bastion", True), (2, "fortress", False)])
async def test_every_mistake_can_be_shown_and_put_right_without_auto_collect(alice, deal, game, take_back):
    await alice.set(auto_collect=False)
    start, chance = await alice.deal(deal, game, take_back=take_back), random.Random(4)
    board = start
    for turn in range(40):
        good = bastion.solve(board.position, "short").moves
        any_move = board.position.legal_moves()
        if take_back and (empty := board.position.empty_columns):
            any_move = [f"{card}>{empty[0]}" for card in board.position.foundation_tops()] or any_move
        if good:
            board = await alice.move(str(chance.choice(any_move) if turn % 2 else good[0]))
    await alice.deal(4)
    review = await alice(ReviewGame(BoardId(start.id.game_id)))
    assert review.mistakes
    for mistake in review.mistakes:
        assert review_screen(review, Track.MINE, mistake.turn).picture
        assert prompt(await alice(retry(review, mistake))).startswith("You played")
        assert (await alice.move(str(mistake.better))).about.is_solved


async def test_closing_a_review_after_a_retry_gives_commands_back_to_the_game_in_play(world):
    alice = world.alice
    await alice.slash("play", deal=3)
    message = await alice.slash("move", moves=line_of(3, detours=2))
    await alice.slash("play", deal=1)
    for label in ("Review", "Next mistake", "Try again", "Review", "Close"):
        await alice.click(message, label)
    assert "deal 3" in message.text and "deal 1" in (await alice.slash("board")).text


async def test_repeating_a_mistake_is_told_the_figure_that_the_review_proved(alice):
    review = await reviewed(alice)
    for mistake in (each for each in review.mistakes if each.wasted and each.is_proven):
        needed, played = count_moves(mistake.solution), str(review.played[mistake.turn].moves[0])
        await alice(retry(review, mistake))
        answers = [prompt(await alice.move(played)) for _ in range(2)]
        assert answers[0] == answers[1]
        assert f"takes {needed + mistake.wasted} moves from here, not {needed}." in answers[0]
    assert answers


async def test_in_a_retry_a_card_with_no_place_chosen_is_picked_up_and_not_judged(alice):
    review = await reviewed(alice)
    start = await alice(retry(review, review.mistakes[0]))
    for card in {move.card for move in start.position.legal_moves()}:
        for board in (await alice(Tap(start.id, card)), await alice.move(str(card))):
            assert (board.held, board.id, board.about.miss) == (card, start.id, None)


async def test_in_chat_a_mistake_can_be_tried_before_its_answer_is_seen_and_the_end_leads_on(world):
    await world.alice.slash("play", deal=3)
    board = await world.alice.slash("move", moves=line_of(3, detours=1))
    await world.alice.click(board, "Review")
    assert "Better" not in board.text
    assert "Find a better move" in (await world.alice.click(board, "Try again")).text
    await world.alice.click(board, "Review")
    assert {"Play", "Menu"} <= set((await world.alice.click(board, "End")).enabled)
    await world.alice.pick(board, list(board.options)[-1])
    for label in ("Try again", "Hint", "Play hint"):
        await world.alice.click(board, label)
    assert list(board.enabled) == ["Play", "Review", "Menu"]
    assert "Hint" in (await world.alice.click(board, "Play")).enabled


async def test_a_step_of_a_long_review_replays_no_more_moves_than_one_of_a_short_review(alice, monkeypatch):
    async def moves_replayed(detours):
        review = await alice(ReviewGame((await win_slowly(alice, 3, detours)).id))
        assert len(review.mistakes) >= detours
        moved, real = [], Position.with_card_moved
        with monkeypatch.context() as patch:
            patch.setattr(Position, "with_card_moved", lambda *values: moved.append(1) or real(*values))
            review_screen(await alice(ReviewGame(review.board.id)), Track.MINE, len(review.played) - 2)
        return len(moved)

    assert await moves_replayed(150) <= 1.5 * await moves_replayed(30)
