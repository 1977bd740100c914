"""Issuing a challenge, and who is ranked on it."""

from bastion.core.changes import Change
from bastion.core.player import Player
from bastion.core.refusals import Refusal
from bastion.engine.rules import Variant
from bastion.features.challenges.refusals import ChallengeRefusal
from bastion.features.challenges.views import Challenge
from bastion.features.rankings.views import PAGE_SIZE, Ranking, Standing
from bastion.services import messages
from data import challenges
from data.challenges import NewChallenge
from data.database import Session


async def issue_challenge(
    change: Change, sender: Player, variant: Variant, deal: int, language: str
) -> Challenge:
    challenge_id = await challenges.add(
        change.db, NewChallenge(variant, deal, sender.id, sender.server_id, language)
    )
    await challenges.enter_senders_best(change.db, challenge_id)
    challenge = await load_challenge(change.db, challenge_id)
    await messages.add(change, challenge.key, naming=[sender.id])
    return challenge


async def load_challenge(db: Session, challenge_id: int) -> Challenge:
    if (stored := await challenges.get(db, challenge_id)) is None:
        raise Refusal(ChallengeRefusal.CHALLENGE_GONE)
    wins = await challenges.standings(db, stored, PAGE_SIZE)
    standings = [Standing(win.place, win.player_id, win.moves, win.aided, name=win.name) for win in wins]
    return Challenge(
        stored.id,
        stored.sender_id,
        stored.server_id,
        stored.language,
        Ranking(standings, wins[0].total if wins else 0),
    )
