"""Practice: any deal of any game, with every aid."""

from __future__ import annotations

from dataclasses import dataclass

from bastion.core.context import Context
from bastion.core.game import Game
from bastion.core.refusals import Refusal
from bastion.core.views import Action
from bastion.engine.difficulty import Difficulty
from bastion.engine.rules import Variant
from bastion.features.practice.deal_mode import DealMode, DealState
from bastion.features.practice.refusals import PracticeRefusal, SecretDeal
from bastion.services.registry import services
from data.games import NewGame, StoredGame

SLOT = "practice"


@dataclass(frozen=True)
class DealRequest:
    """A player asks for this game. A feature that builds on practice extends this and the mode."""

    variant: Variant = Variant.BASTION
    deal: int | None = None
    difficulty: Difficulty | None = None
    take_back: bool = False

    async def resolve(self, context: Context, earlier: DealRequest | None) -> DealRequest:
        """Fill in or refuse the request, given that of the game whose button made it."""
        return self

    def is_met_by(self, open_game: DealRequest, has_moved: bool) -> bool:
        return self == open_game and not has_moved

    def new_game(self, deal: int) -> NewGame:
        return NewGame(PRACTICE.name, self.variant, SLOT, deal, take_back=self.take_back)


class PracticeMode(DealMode[DealState]):
    name = "practice"
    is_in_records = True

    async def read_state(self, context: Context, stored: StoredGame) -> DealState:
        if await services(context).calendar.is_secret(stored.deal):
            raise SecretDeal(stored.deal)
        return DealState.read(stored)

    async def refuse_stranger(self, context: Context, stored: StoredGame) -> Refusal:
        if stored.is_public and not await services(context).calendar.is_secret(stored.deal):
            return Refusal(PracticeRefusal.WATCHING, variant=Variant(stored.variant), deal=stored.deal)
        return await super().refuse_stranger(context, stored)

    def allows(self, game: Game[DealState]) -> set[Action]:
        if game.is_open:
            return super().allows(game) | {Action.NEW}
        return {Action.NEW, Action.PLAY_AGAIN, Action.REVIEW} | ({Action.SHARE} if game.has_moved else set())

    def is_public(self, game: Game[DealState]) -> bool:
        return game.preferences.public

    def is_coached(self, game: Game[DealState]) -> bool:
        return game.preferences.coach

    def request_for(self, game: Game[DealState]) -> DealRequest:
        """Return the request that would deal this game again."""
        return DealRequest(game.variant, game.state.deal, None, game.state.take_back)


PRACTICE = PracticeMode()
