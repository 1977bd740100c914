import asyncio
from datetime import date, timedelta

import pytest

import bastion
from bastion.engine.difficulty import level
from bastion.features.rankings.views import Period
from bastion.services.solver import searches
from tests.world import FIRST_DAY

MONDAY = date(2026, 1, 5)


def test_the_week_gets_harder_and_every_day_can_be_won():
    # Every copy of the bot must agree on these, or results from different copies stop comparing.
    deals = [1891676129, 1574812722, 1635068499, 952513579, 1833680308, 848743150, 455334200]
    for weekday, deal in enumerate(deals):
        survey, solution = searches.daily_deal(MONDAY + timedelta(weekday))
        assert survey.deal == deal
        assert level(bastion.deal(survey.deal)) == weekday + 1
        assert bastion.deal(survey.deal).play_all(solution.moves).is_won


async def test_a_stored_daily_is_never_chosen_again(app):
    await app.book.with_line(0, bastion.Variant.BASTION, 3)
    await app.db.write("INSERT INTO dailies VALUES ($1, 3)", (str(MONDAY),))
    assert (await app.calendar.deal_of(MONDAY)).deal == 3


async def test_everyone_who_asks_at_once_gets_the_deal_that_follows_from_the_date(app):
    dailies = await asyncio.gather(*(app.calendar.deal_of(MONDAY) for _ in range(100)))
    assert {daily.deal for daily in dailies} == {searches.daily_deal(MONDAY)[0].deal}


async def test_today_and_tomorrow_are_prepared_and_their_par_proven_ahead(app, clock):
    clock.now += MONDAY - FIRST_DAY
    app.book.par_budget = bastion.engine.solver.BUDGETS["shortest"]
    app.calendar.prepare_ahead()
    await app.background.join()
    for day in (MONDAY, MONDAY + timedelta(1)):
        assert (await app.calendar.stored(day)).par.is_proven


@pytest.mark.parametrize(
    ("period", "first", "last"),
    [("today", 15, 15), ("yesterday", 14, 14), ("week", 12, 15), ("month", 1, 15)],
)
def test_periods_follow_the_calendar(period, first, last):
    assert Period(period).days(date(2026, 1, 15)) == (date(2026, 1, first), date(2026, 1, last))
