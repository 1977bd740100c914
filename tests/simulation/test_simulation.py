"""Five minutes after the last trouble, every message is right, and there is one of each."""

import pytest

from tests.simulation.evening import Evening


@pytest.mark.parametrize("seed", range(3))
def test_every_message_comes_right_in_the_end(database, seed, caplog):
    outcome = Evening(database, seed).run()
    assert outcome.wrong == {}
    assert outcome.messages > 30 and outcome.troubles.total() > 30
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_it_does_with_three_processes_on_postgres(postgres_database):
    assert Evening(postgres_database, seed=3, shards=3).run().wrong == {}
