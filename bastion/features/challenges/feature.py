"""What challenges register with the core."""

from bastion.core.changes import Change
from bastion.core.days import open_days
from bastion.core.events import Event, PlayerDeleted, ServerDeleted
from bastion.core.feature import Feature
from bastion.features.challenges.events import ChallengeWon
from bastion.features.challenges.mode import CHALLENGE
from bastion.features.challenges.views import KIND
from bastion.features.practice.events import DealBegun, DealWon, HelpTaken
from bastion.services import marks, messages
from bastion.services.messages import MessageKey
from data import challenges


async def on_event(change: Change, event: Event) -> None:
    match event:
        case DealWon(player_id, variant, deal, moves, aided):
            entering = event.challenge_id if isinstance(event, ChallengeWon) else None
            for challenge_id in await challenges.keep_best_win(
                change.db, player_id, variant, deal, moves, aided, entering
            ):
                if stored := await challenges.get(change.db, challenge_id):
                    await messages.refresh(
                        change, MessageKey(KIND, stored.server_id or 0, challenge_id), naming=[player_id]
                    )
        case PlayerDeleted(player_id):
            # A challenge never closes, but nothing of a deleted player may be kept beyond the open dates.
            last_day = max(open_days(change.now))
            for helped in await challenges.helped_deals(change.db, player_id):
                await marks.leave(change.db, player_id, _mark_subject(*helped), last_day)
        case DealBegun(player_id, variant, deal):
            for day in open_days(change.now):
                if await marks.is_marked(change.db, player_id, _mark_subject(variant, deal), day):
                    await change.publish(HelpTaken(player_id, variant, deal))
        case ServerDeleted(server_id):
            await challenges.forget_server(change.db, server_id)


def _mark_subject(variant: str, deal: int) -> str:
    return f"challenge {variant} {deal}"


CHALLENGES = Feature(export=challenges.EXPORT, listeners=[on_event], modes=[CHALLENGE])
