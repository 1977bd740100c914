import pytest

from bot.login import PERMISSIONS, identify_delay
from cogs.servers import channels

DAY = 86_400


def test_the_invite_asks_for_what_posting_needs_and_no_more():
    asked = {name for name, is_set in PERMISSIONS if is_set}
    needed = {*channels._NEEDED, "send_messages", "send_messages_in_threads", "create_public_threads"}
    assert asked == needed - {"view_channel"} | {"read_messages"}  # two names for one permission


@pytest.mark.parametrize("shards", [1, 16])
def test_a_crash_loop_never_spends_the_days_identifies(shards):
    clock, remaining = 0, 1000
    assert identify_delay(shards, remaining, 1000, DAY) == 0
    while (clock := clock + 5 + identify_delay(shards, remaining, 1000, DAY - clock)) < DAY:
        remaining -= shards
    assert 0 < remaining < 500
