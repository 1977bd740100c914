"""The real discord.py, sending its commands to a loopback Discord."""

import discord
import pytest
from discord import app_commands

from bot.commands import sync_if_changed
from bot.problems import Misconfigured
from data.storage import open_database
from tests.support.loopback import Loopback, Refuse
from tests.support.loopback.rest import ENTRY_POINT

LAUNCH = {"id": "5", "type": ENTRY_POINT, "name": "launch", "description": "", "handler": 2}


class Shouting(app_commands.Translator):
    async def translate(self, string, locale, context):
        is_description = context.location is app_commands.TranslationContextLocation.command_description
        return string.message.upper() if is_description and locale is discord.Locale.german else None


@pytest.fixture
async def loopback(monkeypatch):
    async with Loopback() as loopback:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{loopback.url}/api/v10")
        yield loopback


@pytest.fixture
async def start(loopback, folder):
    db = await open_database(folder / "live.db")

    async def start(translator=None):
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            installs = app_commands.AppInstallationType(guild=True, user=True)
            tree = app_commands.CommandTree(client, allowed_installs=installs)

            @tree.command(description="Play")
            async def play(interaction: discord.Interaction): ...

            await client.login("MTAwMA.fake.token")
            await tree.set_translator(translator)
            return await sync_if_changed(tree, db)

    yield start
    await db.close()


async def test_the_entry_point_survives_a_sync_and_causes_none(loopback, start):
    loopback.rest.commands = [LAUNCH | {"version": "9"}]
    assert list(await start()) == list(await start()) == ["play"]
    assert loopback.rest.syncs == 1 and loopback.rest.commands[1] == LAUNCH | {"application_id": "1000"}


async def test_a_new_translation_is_sent_once(loopback, start):
    for translator in (None, Shouting(), Shouting()):
        await start(translator)
    assert loopback.rest.syncs == 2
    assert loopback.rest.commands[0]["description_localizations"] == {"de": "PLAY"}


async def test_a_refusal_says_what_to_tick_and_is_not_remembered_as_sent(loopback, start):
    installs = loopback.rest.application["integration_types_config"]
    del installs["1"]
    with pytest.raises(Misconfigured, match=r"^Discord refused .*50035.* Tick User Install .*$"):
        await start()
    installs["1"] = {}
    assert list(await start()) == ["play"]


@pytest.mark.parametrize(("status", "error"), [(403, Misconfigured), (503, discord.DiscordServerError)])
async def test_only_trouble_that_may_pass_is_worth_a_restart(loopback, start, status, error):
    loopback.inject(Refuse(route="PUT .*/commands", status=status))
    with pytest.raises(error):
        await start()
