"""Keeps a database of the current format, with its live buttons: python -m tests.formats.keep"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from data.schema import migrations
from tests.puzzling import slash_mini
from tests.world import open_world, winning_text

HERE = Path(__file__).parent


async def play(world):
    """A little of everything. Gives back each message's owner and controls, as they were when shown."""
    alice, bob, admin, shown = world.alice, world.bob, world.admin, []

    def note(person, message):
        shown.append({"player": person.user.name, "controls": message.controls})
        return message

    role = world.channel.guild.create_role("players", mentionable=True)
    setup = note(admin, await admin.slash("setup", channel=world.channel, role=role))
    await admin.pick(setup, admin.actor)
    note(bob, world.posts()[0])
    await alice.slash("play", deal=3)
    won = note(alice, await alice.slash("move", moves=winning_text(3)))
    note(bob, await alice.click(won, "Share"))
    note(alice, await alice.click(won, "Review"))
    note(alice, await alice.win_daily(detours=1))
    await alice.slash("play", deal=1)
    board = note(alice, await alice.slash("move", moves="9c on 8c, 7d, 6d"))
    await alice.click(board, "Undo")
    note(alice, await alice.click(board, "Hint"))
    note(alice, await alice.slash("play", deal=2, game="fortress"))
    await bob.switch("Autoplay", "Text board")
    note(bob, await bob.click(await bob.slash("help"), "Journey"))
    note(bob, await bob.click(note(bob, await bob.slash("play", deal=1)), "9♣"))
    note(bob, await bob.click(await bob.slash("daily"), "Hint"))
    note(admin, await admin.slash("puzzle"))
    note(admin, await slash_mini(admin))
    await admin.slash("together", deal=5)
    note(admin, admin.world.posts()[-1])
    note(admin, await admin.click(note(admin, await admin.slash("race")), "Join"))
    note(admin, await admin.slash("play", deal=4, game="ten-by-one"))
    for command in ("help", "settings", "stats", "leaderboard", "privacy", "reminder", "champions"):
        note(alice, await alice.slash(command))
    return shown


async def main():
    kept = HERE / f"format-{len(migrations())}.db"
    if kept.exists():
        raise SystemExit(f"{kept.name} is kept already, and a released one must never change.")
    with tempfile.TemporaryDirectory() as folder:
        async with open_world(Path(folder) / "bastion.sqlite3") as world:
            shown = await play(world)
            await world.app.background.join()
        with closing(sqlite3.connect(world.database)) as connection:
            connection.execute("VACUUM INTO ?", (str(kept),))
    ids = {(each["player"], control["custom_id"]): control for each in shown for control in each["controls"]}
    clicks = [
        json.dumps([player, custom_id, [option["value"] for option in control.get("options", [])[:1]]])
        for (player, custom_id), control in ids.items()
        if not control.get("disabled") and control["type"] in (2, 3)
    ]
    kept.with_suffix(".jsonl").write_text("\n".join(clicks) + "\n")


if __name__ == "__main__":
    asyncio.run(main())
