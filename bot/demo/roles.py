"""Keeping the roles that the bot makes in the demo, which the simulator would forget at a restart."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import simcord

from bot.demo.state import DemoRole, DemoState


def keep_roles(env: simcord.Env, server_id: int, state: DemoState, database: Path) -> None:
    """Put the saved roles back, and save them again whenever one is made, given or taken."""
    guild = env.backend.get_guild(server_id)
    built_in = set(guild.roles)
    for saved in state.roles:
        role = env.backend.create_role(server_id, saved.name, mentionable=saved.mentionable)
        del guild.roles[role.id]
        role.id = env.backend.reserve_id(saved.id)
        guild.roles[role.id] = role
        for member_id in guild.members.keys() & saved.member_ids:
            guild.members[member_id].role_ids.append(role.id)

    def save(event: str, _: Mapping[str, Any]) -> None:
        if event.startswith("GUILD_ROLE_") or event == "GUILD_MEMBER_UPDATE":
            state.roles = _roles_beyond(built_in, env, server_id)
            state.save(database)

    env.backend.subscribers.append(save)


def _roles_beyond(built_in: Collection[int], env: simcord.Env, server_id: int) -> list[DemoRole]:
    guild = env.backend.get_guild(server_id)
    return [
        DemoRole(
            id=role.id,
            name=role.name,
            mentionable=role.mentionable,
            member_ids=[member.user_id for member in guild.members.values() if role.id in member.role_ids],
        )
        for role in guild.roles.values()
        if role.id not in built_in
    ]
