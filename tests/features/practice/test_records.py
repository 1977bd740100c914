"""Records, reviews and the export tell the truth."""

import gzip
import json

import pytest

import bastion
from bastion import Variant
from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import Restart
from bastion.core.views import BoardId
from bastion.engine.history import move_number
from bastion.engine.runs import run_moves
from bastion.features.accounts.commands.account import ExportData
from bastion.features.accounts.refusals import AccountRefusal
from bastion.features.daily.commands import OpenDaily
from bastion.features.practice.commands.games import New
from bastion.features.practice.commands.records import SeeRecord
from bastion.features.reviews.commands import ReviewGame
from bastion.words.boards import prompt
from bastion.words.reviews import own_step
from tests.world import solution


async def test_games_count_in_the_order_that_they_ended(alice):
    await alice.win(3)
    await alice.deal(1)
    await alice.move("9c")
    await alice.win_daily()
    assert (await alice(SeeRecord())).wins_in_a_row[:2] == (2, 2)
    await alice.deal(2)
    assert (await alice(SeeRecord())).wins_in_a_row[:2] == (0, 2)


async def test_a_daily_that_was_not_won_is_lost_when_its_day_ends(club, alice):
    board = await alice(OpenDaily())
    await alice.move(str(board.position.legal_moves()[0]))
    await alice.win(3)
    assert (await alice(SeeRecord())).wins_in_a_row[:2] == (1, 1)
    club.skip(days=2)
    assert (await alice(SeeRecord())).wins_in_a_row[:2] == (0, 1)


@pytest.mark.parametrize("game", Variant)
async def test_each_game_has_its_own_hints_and_its_own_record(alice, game):
    board = await alice.deal(2, game)
    while not board.ending:
        board = await alice.move(str((await alice(Hint(None))).advice.move))
    played = {each: len((await alice(SeeRecord(each))).results) for each in Variant}
    assert played == {each: each is game for each in Variant}


async def test_a_game_given_up_after_a_restart_is_offered_and_reviewed_by_its_last_try(alice):
    await alice.deal(6)
    await alice.move("6D>5, 3D>b, 6S>8")
    new = await alice.insist(New((await alice(Restart(None))).id))
    review = await alice(ReviewGame(BoardId(new.about.given_up)))
    assert review.lost_at and bastion.solve(review.played[review.lost_at - 1].position).moves


async def test_a_game_given_up_while_it_could_be_won_says_so(alice):
    await alice.deal(3)
    await alice.move("3c>4")
    review = await alice(ReviewGame(BoardId((await alice.deal(1)).about.given_up)))
    assert own_step(review, 0)[1].endswith("It could still be won when you stopped.")


async def test_a_hint_and_a_review_give_a_move_the_same_number_after_a_run_move(alice):
    position = bastion.deal(3, "fortress")
    board = await alice.deal(3, "fortress")
    for move in solution(3, "fortress"):
        runs = [run for run in run_moves(position) if bastion.solve(position.play_all(run.singles)).moves]
        if runs and position == board.position:
            board = await alice.move(f"{runs[0].cards[0]}>{runs[0].to}" + " in order" * runs[0].in_order)
            break
        position = position.play(move)
        if not move.goes_home:
            board = await alice.move(str(move))
    for move in (each for each in bastion.solve(board.position, "short").moves if not each.goes_home):
        losing = [
            each
            for each in board.position.legal_moves()
            if not bastion.solve(board.position.play(each)).moves
        ]
        board = await alice.move(str([*losing, move][0]))
        if losing:
            break
    hinted = await alice(Hint(None))
    review = await alice(ReviewGame(BoardId((await alice.deal(1)).about.given_up)))
    assert review.lost_at < move_number(review.played, review.lost_at) == board.moves
    assert f"lost by move {board.moves}," in prompt(hinted)
    assert f"move {board.moves} of {board.moves}" in own_step(review, review.lost_at)[0]


async def test_an_export_holds_everything_with_ids_as_text_and_without_todays_secrets(club, alice):
    await alice(ReviewGame((await alice.win(3)).id))
    await alice(OpenDaily())
    await alice.insist(Hint(None))
    with (await alice(ExportData(10**7))).file as file:
        text = file.read().decode()
    data = json.loads(text)
    assert [len(data[name]) for name in ("games", "reviews", "hint_plans", "helped_with")] == [2, 1, 1, 2]
    assert (data["user_id"], data["games"][0]["server_id"]) == (str(alice.id), str(alice.player.server_id))
    assert str((await club.daily()).deal) not in text and ">" not in data["hint_plans"][0]["line"]


async def test_a_long_export_comes_whole_packed_if_it_must_be_or_is_refused(alice, monkeypatch):
    monkeypatch.setattr("data.exports._PAGE", 2)
    for deal in (2, 3, 2, 3, 2):
        await alice.win(deal)
    export = await alice(ExportData(4000))
    with export.file as file:
        games = json.loads(gzip.decompress(file.read()))["games"]
    assert (export.name, [game["deal"] for game in games]) == ("bastion-data.json.gz", [2, 3, 2, 3, 2])
    await alice.refused(ExportData(100), AccountRefusal.EXPORT_TOO_LARGE)
