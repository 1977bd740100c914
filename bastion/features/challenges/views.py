"""What a channel is told of a challenge."""

from dataclasses import dataclass

from bastion.features.rankings.views import Ranking
from bastion.services.messages import MessageKey

KIND = "challenge"  # of its message


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    sender_id: int | None  # None if they may not be named here
    server_id: int | None
    language: str
    ranking: Ranking

    @property
    def key(self) -> MessageKey:
        return MessageKey(KIND, self.server_id or 0, self.id)
