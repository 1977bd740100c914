"""What a channel is told of a challenge."""

from dataclasses import dataclass

from bastion.features.rankings.views import Ranking


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    sender_id: int | None  # None if they may not be named here
    server_id: int | None
    channel_id: int | None  # this and the message are known once Discord has it
    message_id: int | None
    language: str
    ranking: Ranking
