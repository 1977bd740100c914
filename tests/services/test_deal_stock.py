from collections import Counter

import pytest

import bastion
from bastion.engine.difficulty import Difficulty, grade, level
from bastion.engine.moves import count_moves, read_line
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.mode import DealRequest
from bastion.services.idle_work import run_idle_work
from bastion.services.solver import deal_stock, searches
from data import stock

SHIPPED = list(deal_stock.shipped())
EASY_FORTRESSES = {
    each.deal for each in SHIPPED if each.variant == "fortress" and each.level <= 2 and each.line
}


async def dealt(club, guest):
    rows = await club.sql("SELECT deal FROM games WHERE player_id = $1 ORDER BY id", guest.id)
    return [deal for (deal,) in rows]


async def deal_many(club, guest, how_many, game="bastion", **wishes):
    for _ in range(how_many):
        club.skip(seconds=5)
        await guest.deal(game=game, **wishes)
    return await dealt(club, guest)


@pytest.fixture
def no_searches(club, monkeypatch):
    async def refuse(*arguments):
        pytest.fail(f"searched: {arguments}")

    monkeypatch.setattr(club.app.workers, "run", refuse)
    monkeypatch.setattr(club.app.workers, "run_in_background", refuse)


def test_every_shipped_line_wins_in_its_par_and_a_sample_is_what_a_search_finds():
    for each in SHIPPED:
        assert (each.verdict == "winnable") == bool(each.line)
        if each.line:
            assert bastion.deal(each.deal, each.variant).play_all(read_line(each.line)).is_won
            assert count_moves(read_line(each.line)) == each.moves
    for each in [each for each in SHIPPED if (each.moves or 0) <= 27][::40]:
        position = bastion.deal(each.deal, each.variant)
        solution = bastion.solve(position, "shortest")
        assert (each.level, each.verdict) == (level(position), solution.verdict)
        assert each.moves == (count_moves(solution.moves) or None)


@pytest.mark.parametrize("game", list(bastion.Variant))
async def test_a_fresh_install_deals_with_no_wait_and_has_par_at_the_win(club, alice, no_searches, game):
    async def warn(in_public):
        pytest.fail("warned of a wait")

    await alice(Deal(DealRequest(game)), warn)
    (number,) = await dealt(club, alice)
    (known,) = (each for each in SHIPPED if (each.variant, each.deal) == (game, number))
    assert grade(known.level) is Difficulty.EASY
    won = await alice.move(known.line)
    assert won.about.par == (known.moves, True)


async def test_nobody_meets_a_deal_twice_and_then_a_search_takes_over(club, alice, bob):
    first, *rest = EASY_FORTRESSES
    await alice.deal(first, "fortress")
    await club.restart()
    met = await deal_many(club, alice, len(rest) + 1, "fortress", difficulty=Difficulty.EASY)
    assert len(set(met)) == len(met) and set(met[:-1]) == EASY_FORTRESSES
    last = await club.app.book.stored(bastion.Variant.FORTRESS, met[-1])
    assert (last.difficulty, last.verdict) == (Difficulty.EASY, "winnable")
    assert set(await deal_many(club, bob, 1, "fortress")) < EASY_FORTRESSES


async def test_no_day_s_deal_is_dealt_at_random(club, alice, no_searches):
    spared, *dailies = EASY_FORTRESSES
    for year, number in enumerate(dailies, start=2030):
        await club.sql("INSERT INTO dailies (day, deal) VALUES ($1, $2)", f"{year}-01-01", number)
    assert await deal_many(club, alice, 1, "fortress") == [spared]


async def test_impossible_deals_come_only_with_winnable_off(club, alice, bob, no_searches):
    verdicts = {each.deal: each.verdict for each in SHIPPED}
    await bob.set(winnable=False)
    assert {verdicts[number] for number in await deal_many(club, alice, 20, "fortress")} == {"winnable"}
    assert "impossible" in {verdicts[number] for number in await deal_many(club, bob, 20, "fortress")}


async def test_the_stock_grows_at_rest_only_for_a_game_that_runs_low(club, alice, monkeypatch):
    monkeypatch.setattr(deal_stock, "WINNABLE_DEALS_A_ROUND", 1)
    numbers = iter(range(1, 99))
    monkeypatch.setattr(searches, "_random_numbers", lambda: numbers)
    club.app.book.par_budget = 100_000
    await alice.deal()
    await alice.deal(game="fortress", difficulty=Difficulty.EASY)
    before = Counter(await stock.counts(club.app.db))
    assert before == Counter(each.variant for each in SHIPPED)
    for _ in range(2):
        await club.bot(run_idle_work())
        await club.app.background.join()
    last = next(numbers) - 1
    assert Counter(await stock.counts(club.app.db)) - before == {"fortress": last}
    facts = await club.app.book.stored(bastion.Variant.FORTRESS, last)
    assert facts.par == (count_moves(bastion.solve(bastion.deal(last, "fortress"), "shortest").moves), True)


def test_a_deal_whose_par_cannot_be_proven_is_not_stocked(monkeypatch):
    monkeypatch.setattr(searches, "_random_numbers", lambda: iter([7, 1, 2]))
    assert [survey.deal for survey, _ in searches.for_the_stock(bastion.Variant.BASTION, 3000)] == [7]
