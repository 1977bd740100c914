"""What an admin changes in the demo's server is still so after a restart."""

from datetime import timedelta

import pytest
from simcord.actors import _component_interaction

from bastion.core.player import Player
from bastion.features.servers.commands.retention import SeeServerData
from bot.demo.server import open_server
from tests.world import START

LATER = START + timedelta(minutes=1)


async def press(actor, channel, custom_id):
    message = (await actor.slash(channel, "setup")).response._message
    await _component_interaction(actor, message, {"custom_id": custom_id, "component_type": 2})


async def server_data(server):
    admin = Player(server.bob.id, server.bob.guild.id, is_admin=True)
    return await server.bot.kit.door.do(admin, SeeServerData())


async def test_a_ping_role_and_who_has_it_survive_a_restart(database):
    async with open_server(database, START) as server:
        await press(server.bob, server.channel, "make-role:ping")
        role_id = (await server_data(server)).server.role_id
        await server.bot.http.add_role(server.bob.guild.id, server.alice.id, role_id)
    async with open_server(database, LATER) as server:
        settings, guild = (await server_data(server)).server, server.bot.get_guild(server.bob.guild.id)
        assert role_id and (settings.role_id, settings.lost_role) == (role_id, None)
        assert guild.get_role(role_id) < guild.me.top_role
        assert (await guild.fetch_member(server.alice.id)).get_role(role_id)
        assert not (await guild.fetch_member(server.bob.id)).get_role(role_id)


@pytest.mark.process
async def test_a_server_whose_data_was_deleted_stays_empty(database):
    async with open_server(database, START, has_members=True) as server:
        assert (await server_data(server)).results
        await press(server.bob, server.channel, "delete-server:1")
    async with open_server(database, LATER, has_members=True) as server:
        data = await server_data(server)
        assert (data.server.channel_id, data.results, data.titles) == (0, 0, 0)
        assert not server.channel.history()
