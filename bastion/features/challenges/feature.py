"""What challenges register with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event, ServerDeleted
from bastion.core.feature import Feature
from bastion.features.challenges.events import ChallengeWon
from bastion.features.challenges.mode import CHALLENGE
from bastion.features.challenges.views import KIND
from bastion.features.practice.events import DealWon
from bastion.services import outbox
from bastion.services.outbox import MessageKey
from data import challenges


async def on_event(change: Change, event: Event) -> None:
    match event:
        case DealWon(player_id, variant, deal, moves, aided):
            entering = event.challenge_id if isinstance(event, ChallengeWon) else None
            for challenge_id in await challenges.keep_best_win(
                change.db, player_id, variant, deal, moves, aided, entering
            ):
                if stored := await challenges.get(change.db, challenge_id):
                    await outbox.mark(
                        change, MessageKey(KIND, stored.server_id or 0, challenge_id), naming=[player_id]
                    )
        case ServerDeleted(server_id):
            await challenges.forget_server(change.db, server_id)


CHALLENGES = Feature(export=challenges.EXPORT, listeners=[on_event], modes=[CHALLENGE])
