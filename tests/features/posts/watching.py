"""What the bot has sent, and given."""

from tests.world import Shown


def sends(world):
    return [
        each for each in world.env.http_requests if each.method == "POST" and each.path.endswith("/messages")
    ]


def roles_of(world, person):
    return world.env.backend.get_member(world.channel.guild.id, person.id).role_ids


def dms(world, person):
    return [Shown(world, each.channel.id, each.id) for each in person.user.dm_channel.history()]
