"""Hints, rewinds and reviews."""

from discord import Interaction, app_commands

from bastion.play.errors import WouldCountAsHelp
from bastion.play.game import Game, StaleBoard
from cogs.kit.boards import player_of
from cogs.kit.clicks import BoardId, click_id, on_click
from cogs.kit.cog import BastionCog, guarded
from cogs.screens.board_controls import board_id
from cogs.screens.notes import advice_look, ask_before_help
from cogs.screens.review import Track, review_screen


class Hints(BastionCog):
    @app_commands.command(name="hint", description="Show a winning move, or the move that lost the game.")
    @guarded
    async def hint_command(self, interaction: Interaction) -> None:
        game = await self.services.games.last_touched(player_of(interaction))
        await self._advise(interaction, game, "hint", agreed=False)

    @on_click("hint")
    async def hint(self, interaction: Interaction, board: BoardId, agreed: bool = False) -> None:
        await self._advise(interaction, await self.boards.clicked(interaction, board), "hint", agreed)

    @on_click("rewind")
    async def rewind(self, interaction: Interaction, board: BoardId, agreed: bool = False) -> None:
        await self._advise(interaction, await self.boards.clicked(interaction, board), "rewind", agreed)

    @on_click("review")
    async def review(
        self,
        interaction: Interaction,
        game_id: int,
        track: Track,
        turn: int,
        agreed: bool = False,
        _button: str = "",
    ) -> None:
        reviews, player = self.services.reviews, player_of(interaction)
        game = await self.services.games.load(player, game_id)
        try:
            reviews.check(game, agreed=agreed)
        except WouldCountAsHelp:
            question = ask_before_help(game, "review", click_id("review", game_id, track, turn, True))
            await self.boards.show(interaction, game, question)
            return
        if not await reviews.is_ready(game):
            await self.replies.defer(interaction, in_place=True)
        await self.replies.update(interaction, review_screen(await reviews.of(player, game), track, turn))

    async def _advise(self, interaction: Interaction, game: Game, action: str, agreed: bool) -> None:
        coach, is_rewind = self.services.coach, action == "rewind"
        try:
            coach.allow_help(game, agreed=agreed)
        except WouldCountAsHelp:
            question = ask_before_help(game, action, click_id(action, board_id(game), True))
            await self.boards.show(interaction, game, question)
            return
        await self.replies.defer(interaction, in_place=True, private=not game.opens_in_public)
        try:
            advice = await (coach.rewind if is_rewind else coach.hint)(player_of(interaction), game)
        except StaleBoard:
            # The player's own move has drawn the board since, and a late edit could only spoil it.
            if interaction.message is None:
                await self.replies.say(interaction, "You moved while I was thinking. Ask again with /hint.")
            return
        await self.boards.show(interaction, advice.game, advice_look(advice, rewound=is_rewind))
