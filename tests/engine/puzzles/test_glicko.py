import pytest

from bastion.engine.puzzles.glicko import Rating, after, after_period


def test_glickmans_published_example():
    games = [(Rating(1400, 30), True), (Rating(1550, 100), False), (Rating(1700, 300), False)]
    value, deviation, volatility = after_period(Rating(1500, 200, 0.06), games, tau=0.5)
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=0.00001)


def test_an_upset_moves_a_rating_further_and_every_game_makes_it_surer():
    own = Rating(1500, 120)
    expected, upset = after(own, Rating(1100, 80), True), after(own, Rating(1900, 80), True)
    assert after(own, Rating(1500, 80), False).value < own.value < expected.value < upset.value
    assert max(expected.deviation, upset.deviation) < own.deviation


@pytest.mark.parametrize("won", [True, False])
def test_a_rating_stays_within_limits_through_any_run(won):
    own = Rating()
    for _ in range(500):
        own = after(own, Rating(own.value, 45), won)
    assert own.value == (4000 if won else 400)
    assert 45 <= own.deviation <= 500 and own.volatility <= 0.1
    assert 400 < after(own, Rating(4400 - own.value, 45), not won).value < 4000
