"""What players are told about whoever runs the bot."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import discord


@dataclass(frozen=True)
class Operator:
    backup_days: int
    privacy_url: str | None = None
    contact: str | None = None
    username: str = ""  # on Discord, for when there is no other contact

    def completed_by(self, application: "discord.AppInfo | None") -> "Operator":
        """Fill in from the Developer Portal what the settings leave out."""
        if application is None:
            return self
        # The owner of a team's application is a made-up user whom nobody can message.
        owner = (application.team and application.team.owner) or application.owner
        return replace(
            self, privacy_url=self.privacy_url or application.privacy_policy_url, username=owner.name
        )
