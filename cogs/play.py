"""Starting and resuming games."""

from typing import Literal

from discord import Interaction, app_commands

from bastion.engine.deals import LAST_DEAL
from bastion.engine.difficulty import Difficulty
from bastion.engine.position import Variant
from bastion.play.dealer import Wanted
from bastion.play.game import Kind
from bastion.play.lessons import LESSONS
from cogs.kit.boards import player_of
from cogs.kit.clicks import BoardId, UnknownButton, on_click
from cogs.kit.cog import BastionCog, guarded


class Play(BastionCog):
    @app_commands.command(description="Play Bastion solitaire, or resume your game.")
    @app_commands.describe(
        deal="A deal number. Leave it out for a random deal that can be won.",
        game="Fortress is Bastion with no free cells.",
        difficulty="How hard a random deal should be.",
        take_back="Let cards come back from home. The game stays out of your records.",
    )
    @guarded
    async def play(
        self,
        interaction: Interaction,
        deal: app_commands.Range[int, 1, LAST_DEAL] | None = None,
        game: Literal["bastion", "fortress"] | None = None,
        difficulty: Literal["easy", "medium", "hard"] | None = None,
        take_back: bool | None = None,
    ) -> None:
        if (deal, game, difficulty, take_back) == (None, None, None, None):
            await self.resume_or_start(interaction)
            return
        grade = Difficulty(difficulty) if difficulty else None
        await self.boards.start(
            interaction, Wanted(Variant(game or Variant.BASTION), deal, grade, bool(take_back))
        )

    @app_commands.command(description="Bring back the game that you last played.")
    @guarded
    async def board(self, interaction: Interaction) -> None:
        await self.boards.show(interaction, await self.services.games.last_touched(player_of(interaction)))

    @on_click("play")
    async def resume_or_start(self, interaction: Interaction) -> None:
        if game := await self.services.dealer.resume(player_of(interaction)):
            await self.boards.show(interaction, game, anew=True)
        else:
            await self.boards.start(interaction, Wanted())

    @on_click("board")
    async def redraw(self, interaction: Interaction, game_id: int) -> None:
        games, player = self.services.games, player_of(interaction)
        await self.boards.show(interaction, await games.touch(player, await games.load(player, game_id)))

    @on_click("deal")
    async def same_deal(self, interaction: Interaction, variant: Variant, deal: int) -> None:
        await self.boards.start(interaction, Wanted(variant, deal))

    @on_click("new")
    async def new(self, interaction: Interaction, board: BoardId) -> None:
        game = await self.boards.clicked(interaction, board)
        await self.boards.start(interaction, Wanted(game.variant, take_back=game.take_back), after=game.id)

    @on_click("again")
    async def again(self, interaction: Interaction, game_id: int) -> None:
        game = await self.services.games.load(player_of(interaction), game_id)
        if game.kind is not Kind.PRACTICE:
            raise UnknownButton
        wanted = Wanted(game.variant, game.deal, None, game.take_back, game.challenge_id)
        await self.boards.start(interaction, wanted, after=game.id)

    @on_click("replace")
    async def replace(
        self,
        interaction: Interaction,
        game_id: int,
        variant: Variant,
        deal: int | None,
        difficulty: Difficulty | None,
        take_back: bool,
        challenge_id: int | None,
    ) -> None:
        await self.services.games.load(player_of(interaction), game_id)  # a bystander goes no further
        wanted = Wanted(variant, deal, difficulty, take_back)
        if challenge_id:
            wanted = (await self.services.challenges.get(challenge_id)).wanted
        await self.boards.start(interaction, wanted, after=game_id, may_replace=True)

    @on_click("lesson")
    async def lesson(self, interaction: Interaction, number: int) -> None:
        if not 1 <= number <= len(LESSONS):
            raise UnknownButton
        await self.boards.show(interaction, await self.services.dealer.lesson(player_of(interaction), number))

    @on_click("resume")
    async def leave_lessons(self, interaction: Interaction) -> None:
        if game := await self.services.dealer.resume_after_lessons(player_of(interaction)):
            await self.boards.show(interaction, game)
        else:
            await self.boards.start(interaction, Wanted(difficulty=Difficulty.EASY), after=0)
