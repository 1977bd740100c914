"""A challenge: practice on a deal that someone shared, whose win is ranked on their message."""

from dataclasses import dataclass

from bastion.core.context import Context
from bastion.core.events import Event
from bastion.core.game import AnyGame
from bastion.core.refusals import Refusal
from bastion.core.scores import Score
from bastion.engine.rules import Variant
from bastion.features.challenges.events import ChallengeWon
from bastion.features.challenges.refusals import ChallengeRefusal
from bastion.features.practice.deal_mode import DealState
from bastion.features.practice.mode import DealRequest, PracticeMode
from data import challenges
from data.games import NewGame, StoredGame


@dataclass(frozen=True, slots=True, kw_only=True)
class ChallengeState(DealState):
    challenge_id: int


@dataclass(frozen=True, kw_only=True)
class ChallengeRequest(DealRequest):
    challenge_id: int  # this decides all the rest

    async def resolve(self, context: Context, earlier: DealRequest | None) -> DealRequest:
        is_theirs = isinstance(earlier, ChallengeRequest) and earlier.challenge_id == self.challenge_id
        if challenge := await challenges.get(context.db, self.challenge_id):
            if challenge.server_id != context.player.server_id and not is_theirs:
                raise Refusal(ChallengeRefusal.CHALLENGE_ELSEWHERE)
            return ChallengeRequest(Variant(challenge.variant), challenge.deal, challenge_id=challenge.id)
        if not is_theirs:
            raise Refusal(ChallengeRefusal.CHALLENGE_GONE)
        return DealRequest(self.variant, self.deal, self.difficulty, self.take_back)

    def is_met_by(self, open_game: DealRequest, has_moved: bool) -> bool:
        return self == open_game

    def new_game(self, deal: int) -> NewGame:
        return super().new_game(deal)._replace(kind=CHALLENGE.name, challenge_id=self.challenge_id)


class ChallengeMode(PracticeMode):
    name = "challenge"

    async def read_state(self, context: Context, stored: StoredGame) -> ChallengeState:
        await super().read_state(context, stored)
        return ChallengeState.read(stored, challenge_id=stored.challenge_id)

    def request_for(self, game: AnyGame) -> ChallengeRequest:
        return ChallengeRequest(game.variant, game.state.deal, challenge_id=game.state.challenge_id)

    def finish(self, game: AnyGame, win: Score) -> list[Event]:
        return [
            ChallengeWon(
                game.owner.id, game.variant, game.state.deal, win.moves, win.aided, game.state.challenge_id
            )
        ]


CHALLENGE = ChallengeMode()
