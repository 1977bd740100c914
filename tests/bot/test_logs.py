import json
import logging

import pytest

from bot.logs import Formatter

TOKEN = "MTAwMA.fake.token"


def record(name, message, error):
    return logging.LogRecord(name, logging.ERROR, "", 0, message, (), (type(error), error, None))


@pytest.mark.parametrize("as_json", [False, True])
def test_tokens_are_hidden_in_messages_and_tracebacks(as_json):
    error = ValueError(f"Bot {TOKEN} at /api/v10/interactions/123/aW50ZXJh-secret/callback")
    line = Formatter([TOKEN], as_json=as_json).format(record("cogs", f"sent {TOKEN}", error))
    assert "fake" not in line and "secret" not in line and line.count("[hidden]") == 3


def test_a_json_entry_is_one_line_with_its_traceback_inside():
    line = Formatter([], as_json=True).format(record("cogs", "two\nlines", KeyError("card")))
    entry = json.loads(line)
    assert "\n" not in line and (entry["level"], entry["message"]) == ("ERROR", "two\nlines")
    assert "KeyError" in entry["traceback"]


def test_a_dropped_gateway_takes_one_line():
    line = Formatter([], as_json=False).format(record("discord.shard", "Retrying", OSError("reset")))
    assert line.endswith("ERROR   Retrying (reset)")


def test_the_password_in_any_url_is_hidden():
    line = Formatter([], as_json=False).format(record("data", "at postgresql://me:f@ke@db/x", OSError()))
    assert "postgresql://me:[hidden]@db/x" in line
