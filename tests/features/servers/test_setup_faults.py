"""/setup saves only what was changed, names what is in the way, and costs little."""

import re
import sqlite3
from datetime import timedelta

import discord
import pytest

from bastion.features.servers.commands.activity import SeeActivity
from tests.club import SERVER
from tests.features.servers.forms import SETTINGS, choose


async def test_a_form_saves_only_what_was_changed_in_it(world):
    admin, guild = world.admin, world.channel.guild
    games, role = guild.create_text_channel("games"), guild.create_role("players", mentionable=True)
    form = await admin.click(await admin.slash("setup", channel=world.channel, timezone="UTC"), "Change")
    await admin.slash("setup", timezone="Tokyo", channel=games, role=role, thread=True)
    await choose(admin, form, "hour", "7")
    await admin.click(form, "Save")
    assert world.sql(SETTINGS) == [(games.id, "Asia/Tokyo", 7, role.id, True, None)]


async def test_a_first_form_does_not_undo_a_setup_made_meanwhile(world):
    games, form = world.channel.guild.create_text_channel("games"), await world.admin.slash("setup")
    await choose(world.admin, form, "zone", "Asia/Tokyo")
    await world.admin.slash("setup", channel=games, hour=6)
    await world.admin.click(form, "Save")
    assert world.sql(SETTINGS) == [(games.id, "Asia/Tokyo", 6, None, False, None)]


async def test_the_form_sends_no_default_that_discord_would_refuse(world):
    games = world.channel.guild.create_text_channel("games")
    await world.admin.slash("setup", channel=games)
    world.env.backend.delete_channel(games.id)
    form = await world.admin.click(await world.admin.slash("setup"), "Change")
    channel, _, _, ping, *_ = form.controls
    assert "default_values" not in channel and "default_values" not in ping
    assert (ping["min_values"], ping["required"]) == (0, False)


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [(403, 60003, "two-factor"), (400, 30005, "250 roles"), (403, 50013, "Manage Roles"), (500, 0, "500")],
)
async def test_a_role_that_cannot_be_made_names_the_cause(world, caplog, status, code, cause):
    panel = await world.admin.slash("setup", channel=world.channel)
    world.env.inject_error("POST", "/guilds/*/roles", status=status, code=code)
    answer = await world.admin.click(panel, "Make ping role")
    assert cause in answer.text and f"code: {code}" in caplog.text
    if code == 50013:
        asked = discord.Permissions(int(re.search(r"permissions=(\d+)", answer.text)[1]))
        assert asked.manage_roles and f"guild_id={world.channel.guild.id}" in answer.text


async def test_the_charts_cost_follows_the_recent_players_and_not_their_past(club, monkeypatch):
    if not str(club.database).endswith(".sqlite3"):
        pytest.skip("it counts SQLite's steps")
    steps, connect = [], sqlite3.connect

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: steps.append(1), 100)
        return connection

    async def cost_with(players, days):
        await club.app.db.write_many(
            "INSERT INTO players (id) VALUES ($1) ON CONFLICT DO NOTHING", [*zip(players)]
        )
        await club.app.db.write_many(
            "INSERT INTO members (server_id, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            [(SERVER, player) for player in players],
        )
        await club.app.db.write_many(
            """INSERT INTO results (server_id, day, contest, player_id, score, aided, points, won_at,
                                    entered_on)
               VALUES ($1, $2, 'mini', $3, 0, FALSE, 1, 0, $2) ON CONFLICT DO NOTHING""",
            [(SERVER, str(club.today - timedelta(back)), player) for back, player in days(players)],
        )
        steps.clear()
        assert (await club.admin(SeeActivity())).players == len(players)
        return len(steps)

    def every_day(count):
        """Half of the players are new, and for them there is no earlier day to find."""
        return lambda players: [(back, each) for each in players for back in range(count if each % 2 else 30)]

    monkeypatch.setattr(sqlite3, "connect", counting)
    await club.restart()
    few = await cost_with(range(1, 11), every_day(60))
    many = await cost_with(range(1, 101), every_day(60))
    for_longer = await cost_with(range(1, 101), every_day(180))
    assert many < 12 * few and for_longer < 1.2 * many
