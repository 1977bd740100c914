"""What the core holds every feature to."""

import re
import sqlite3
from contextlib import closing

from bastion.app import FEATURES
from bastion.core.feature import Registry
from bastion.core.refusals import RefusalCode
from bastion.features.posts.commands import see_due_post
from bastion.features.table.commands import InSession, StartSession


async def test_a_player_cannot_send_a_command_that_is_the_bots(club, alice):
    assert await club.bot(see_due_post(1)) is None
    await alice.refused(see_due_post(1), RefusalCode.NO_SUCH_THING)
    session = await alice(StartSession("en"))
    await alice.refused(InSession(session, see_due_post(1)), RefusalCode.NO_SUCH_THING)


def test_every_table_that_names_a_player_is_exported_and_goes_with_them(prepared_database):
    sources = " ".join(section.source for section in Registry(FEATURES).export)
    with closing(sqlite3.connect(prepared_database)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        naming = {
            name
            for name in tables
            if any(row[1] == "player_id" for row in db.execute(f"PRAGMA table_info({name})"))
        }
        following = {
            name
            for name in naming
            if any(row[3] == "player_id" for row in db.execute(f"PRAGMA foreign_key_list({name})"))
        }
    # Totals are sums of the exported results.
    assert {name for name in naming if not re.search(rf"\b{name}\b", sources)} == {"totals"}
    # The privacy policy names these two: they are the server's own records.
    assert naming - following == {"hidden_members", "role_holders"}
