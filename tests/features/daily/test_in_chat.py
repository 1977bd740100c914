"""The contest: who ranks where, and that no feature gives free help."""

import json
from datetime import timedelta

import pytest

from tests.world import FIRST_DAY, winning_text


async def standings(person, period="today"):
    shown = await person.slash("leaderboard", period=period)
    return (await person.pick(shown, "Show as text") if shown.handle.attachments else shown).text


def line_of(text, person):
    return next((line for line in text.splitlines() if f" {person.user.name} · " in line), None)


async def test_the_daily_is_private_hides_its_number_and_is_kept_apart_from_practice(world):
    await world.alice.switch("Public boards", "Coach")
    await world.alice.slash("play", deal=1)
    await world.alice.slash("move", moves="9c")
    board = await world.alice.slash("daily")
    assert board.private
    assert "Full deal · Thu 1 Jan 2026" in board.text
    deal, line, _ = world.daily()
    moved = await world.alice.slash("move", moves=line.split()[0])
    assert moved.private
    assert "Coach" not in moved.text
    won = await world.alice.win_daily()
    seen = [board, won, await world.alice.slash("stats"), await world.alice.click(won, "Share")]
    for shown in seen:
        assert str(deal) not in json.dumps([shown.text, shown.controls, shown.stored.attachments])
    export = await world.alice.click(await world.alice.slash("privacy"), "Export")
    assert str(deal).encode() not in export.file
    assert "1 move" in (await world.alice.slash("play")).text


@pytest.mark.parametrize("options", [{}, {"game": "fortress"}, {"take_back": True}])
async def test_asking_for_todays_deal_by_number_opens_the_ranked_game(world, options):
    await world.alice.switch("Public boards")
    board = await world.alice.slash("play", deal=world.daily()[0], **options)
    assert board.private
    assert "Full deal" in board.text
    assert world.sql("SELECT kind FROM games") == [("daily",)]


async def test_practice_on_a_deal_before_its_day_gives_no_free_help(world):
    await world.alice.switch("Public boards")
    practice = await world.alice.slash("play", deal=world.daily(FIRST_DAY + timedelta(1))[0])
    await world.skip(days=1)
    ranked = await world.alice.click(practice, "Hint")
    assert ranked.id != practice.id
    assert ranked.private
    assert "Full deal" in ranked.text
    assert "with help" in ranked.text


async def test_unaided_ranks_before_aided_then_fewest_moves_and_ties_share(world):
    carol, dave = world.join("carol"), world.join("dave")
    best = world.daily()[2]
    board = await world.alice.slash("daily")
    await world.alice.click(board, "Hint")
    await world.alice.click(board, "Use hint")
    await world.alice.win_daily()
    await world.bob.win_daily(detours=1)
    await carol.win_daily(detours=1)
    assert "Place 3 of 4" in (await dave.win_daily(detours=2)).text
    text = await standings(dave)
    assert line_of(text, world.bob) == f"🥇 bob · {best + 2} moves"
    assert line_of(text, carol).startswith("🥇")
    assert line_of(text, dave).startswith("🥉")
    assert line_of(text, world.alice) == f"4\\. alice · {best} moves, with help"
    week = await standings(dave, "week")
    assert "50 points in 1 day" in line_of(week, world.alice)
    assert f"{round(100 * best / (best + 4))} points" in line_of(week, dave)


async def test_a_player_may_try_again_and_their_best_win_ranks(world):
    best = world.daily()[2]
    await world.alice.win_daily(detours=2)
    await world.alice.win_daily(detours=1)
    assert f"Your best stands: {best + 2} moves" in (await world.alice.win_daily(detours=3)).text
    assert f"{best + 2} moves" in await standings(world.alice)


async def test_the_first_hint_asks_and_declining_costs_nothing(world):
    board = await world.alice.slash("daily")
    question = await world.alice.slash("hint")
    assert question.enabled == ["Use hint", "Cancel"]
    await world.alice.click(question, "Cancel")
    assert world.sql("SELECT count(*) FROM help") == [(0,)]
    await world.alice.click(board, "Hint")
    await world.alice.click(board, "Use hint")
    await world.alice.click(board, "Play hint")
    await world.alice.click(board, "Restart")
    assert "Play hint" in (await world.alice.click(board, "Hint")).buttons
    assert "Won with help" in (await world.alice.win_daily()).text


async def test_a_review_makes_later_wins_aided_and_the_earlier_win_stands(world):
    best = world.daily()[2]
    won = await world.alice.win_daily(detours=1)
    assert "stands" in (await world.alice.click(won, "Review")).text
    assert "Solution" in (await world.alice.click(won, "Use review")).enabled
    assert "Won with help" not in (await world.alice.click(won, "Close")).text
    assert "Won with help" in (await world.alice.win_daily()).text
    assert line_of(await standings(world.alice), world.alice).endswith(f"{best + 2} moves")


async def test_forged_ids_cannot_reach_todays_best_line_for_free(world):
    board = await world.alice.slash("daily")
    assert "once it is over" in (await world.alice.forge(board, "review:1:best:3:1")).text
    assert "Use rewind" in (await world.alice.forge(board, "rewind:1.0")).buttons
    await world.alice.forge(board, "rewind:1.0:1")
    assert world.sql("SELECT count(*) FROM help") == [(1,)]


async def test_a_game_finished_after_midnight_keeps_the_streak_unranked(world):
    await world.alice.slash("daily")
    await world.skip(days=1)
    won = await world.alice.slash("move", moves=world.daily_line(FIRST_DAY))
    assert "ranking has closed" in won.text
    assert "1-day streak" in won.text
    assert "No wins yet" in await standings(world.alice, "yesterday")
    assert "2-day streak" in (await world.alice.win_daily()).text


async def test_a_better_win_after_midnight_leaves_the_ranking_as_it_closed(world):
    await world.alice.win_daily(detours=1)
    await world.skip(days=1)
    await world.alice.win_daily(day=FIRST_DAY)
    assert f"{world.daily(FIRST_DAY)[2] + 2} moves" in await standings(world.alice, "yesterday")


async def test_a_past_day_is_unranked_and_shows_its_best_line_only_when_asked(world):
    yesterday = FIRST_DAY - timedelta(1)
    await world.skip(hours=12)
    deal, line, _ = world.daily(yesterday)
    board = await world.alice.slash("daily", day="yesterday")
    assert f"deal {deal}" in board.text
    assert "unranked" in board.text
    assert "||" not in board.text and "with help" not in board.text
    shown = (await world.alice.click(board, "Solution")).text.split("||")[1]
    assert len(shown.split()) == sum("home" not in move for move in line.split())
    assert "Won with help" in (await world.alice.slash("move", moves=shown)).text
    assert "streak: 0 days" in await standings(world.alice, "all")


@pytest.mark.parametrize(
    ("day", "why"), [("2026-01-02", "hasn't come"), ("1999-01-01", "one year"), ("x", "Give")]
)
async def test_a_day_that_cannot_be_played_is_refused(world, day, why):
    assert why in (await world.alice.slash("daily", day=day)).text
    assert (
        "hasn't come" in (await world.alice.forge(await world.alice.slash("help"), "daily:2026-01-02")).text
    )
    assert not world.sql("SELECT * FROM games")


async def test_a_server_sees_only_those_who_have_played_there(world):
    other = world.server("other")
    alice_there, carol = world.join(world.alice, other), world.join("carol", other)
    await world.alice.win_daily()
    await carol.win_daily()
    assert line_of(await standings(world.bob), carol) is None
    assert line_of(await standings(alice_there), world.alice) is None
    await alice_there.slash("daily")
    assert line_of(await standings(carol), world.alice)
    assert "ask in a server" in await standings(world.in_dm(carol))


async def test_a_player_can_opt_out_and_an_admin_can_hide_a_member(world):
    await world.admin.slash("setup", channel=world.channel)
    await world.alice.win_daily()
    await world.bob.win_daily()
    await world.alice.switch("Rankings")
    panel = await world.admin.slash("setup")
    await world.admin.pick(panel, world.bob.actor)
    await world.tick()
    assert "No wins yet" in await standings(world.alice)
    assert "🥇" not in world.posts()[0].text
    await world.admin.pick(panel, world.bob.actor)
    await world.alice.switch("Rankings")
    assert "place 1 of 2" in await standings(world.alice)


async def test_a_shared_result_is_spoiler_free_and_can_be_copied(world):
    won = await world.alice.win_daily(detours=1)
    best = world.daily()[2]
    shared = await world.alice.click(won, "Share")
    (copy,) = world.alice.last_result.followups
    assert not shared.private
    assert not shared.stored.attachments
    title, result, strip, streak = copy.content.splitlines()
    assert title == "Daily Bastion · Thu 1 Jan 2026"
    assert result == f"{best + 2} moves (best known: {best} moves), no help"
    assert len(strip) == 8
    assert set(strip) <= set("⬜🟨🟩")
    assert streak == "🔥 1-day streak"
    assert copy.ephemeral
    assert copy.content in shared.text
    assert "Full deal" in (await world.bob.click(shared, "Play")).text


async def test_a_daily_is_replayed_in_public_only_once_its_day_has_ended(world):
    won = await world.alice.win_daily()
    await world.skip(days=1, hours=12)
    assert (await world.alice.click(won, "Share")).file.startswith(b"GIF8")


async def test_beating_the_best_known_line_replaces_it(world):
    deal, _, best = world.daily()
    line = world.daily_line()
    world.sql(
        "UPDATE deals SET line = ?, moves = ?, is_par = 0", winning_text(deal, effort="quick"), best + 9
    )
    await world.alice.slash("daily")
    assert "No shorter win is known" in (await world.alice.slash("move", moves=line)).text
    assert world.daily()[2] == best
    assert "100 points" in await standings(world.alice, "month")


async def test_the_week_the_month_and_all_time_each_add_up_their_own_days(world):
    for days in (0, 29, 2):  # Thursday 1 January, Friday the 30th and Sunday 1 February
        await world.skip(days=days)
        await world.alice.win_daily()
    expected = {"month": "100 points in 1 day", "week": "200 points in 2 days", "all": "300 points in 3 days"}
    for period, points in expected.items():
        assert line_of(await standings(world.alice, period), world.alice).endswith(points)
