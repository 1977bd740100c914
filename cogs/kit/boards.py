"""Showing a game to its player."""

from dataclasses import replace
from datetime import date

from discord import Interaction

from bastion.play.dealer import Wanted
from bastion.play.game import Game, Kind, Player, WouldReplace
from bastion.play.services import Services
from cogs.kit.clicks import BoardId
from cogs.kit.replies import Replies
from cogs.screens.board import board_screen
from cogs.screens.look import PLAIN, Look
from cogs.screens.notes import ask_to_replace


def player_of(interaction: Interaction) -> Player:
    return Player(interaction.user.id, interaction.guild_id)


class Boards:
    def __init__(self, services: Services, replies: Replies) -> None:
        self._services, self._replies = services, replies

    async def clicked(self, interaction: Interaction, board: BoardId) -> Game:
        """The game behind a button, if it is the clicker's own and has not moved on."""
        return await self._services.games.load(player_of(interaction), *board)

    async def show(
        self, interaction: Interaction, game: Game, look: Look = PLAIN, *, anew: bool = False
    ) -> None:
        """In place of the clicked message, or as a new one after a command or when asked for `anew`."""
        if game.kind is Kind.DAILY and game.position.is_won:
            look = await self._with_standing(interaction, game, look)
        screen = board_screen(game, look)
        in_place = not anew and self._replies.can_update(interaction, screen)
        is_seen = (
            not interaction.message.flags.ephemeral
            if in_place and interaction.message
            else not screen.private
        )
        if is_seen:
            await self._services.games.mark_public(game)
        await (self._replies.update if in_place else self._replies.send)(interaction, screen)

    async def show_turn(self, interaction: Interaction, game: Game) -> None:
        coach, look = self._services.coach, PLAIN
        if game.position.is_won:
            game = await coach.with_par(game)
            if game.challenge_id:
                interaction.client.dispatch("challenge_won", game.challenge_id)
        elif game.is_coached and game.aided:
            look = Look(verdict=await coach.verdict(game))
        await self.show(interaction, game, look)

    async def start(
        self, interaction: Interaction, wanted: Wanted, *, after: int | None = None, may_replace: bool = False
    ) -> None:
        """Start a practice game, in place of the board of game `after` if its button asked."""
        player, anew = player_of(interaction), after is None
        public = (await self._services.preferences.of(player.id)).public
        try:
            game = await self._services.dealer.practice(
                player,
                wanted,
                after=after,
                may_replace=may_replace,
                before_searching=lambda: self._replies.defer(
                    interaction, in_place=not anew, private=not public
                ),
            )
        except WouldReplace as question:
            await self.show(interaction, question.game, ask_to_replace(question.game, wanted), anew=anew)
        else:
            await self.show(interaction, game, anew=anew)

    async def open_daily(self, interaction: Interaction, look: Look = PLAIN, day: date | None = None) -> None:
        day = day or self._services.calendar.today
        if await self._services.calendar.stored(day) is None:
            await self._replies.defer(interaction)
        game = await self._services.dealer.daily(player_of(interaction), day)
        await self.show(interaction, game, look, anew=True)

    async def _with_standing(self, interaction: Interaction, game: Game, look: Look) -> Look:
        rankings = self._services.rankings
        look = replace(look, streak=await rankings.streak(game.player_id))
        if game.is_today and interaction.guild_id:
            return replace(look, ranking=await rankings.today_if_prompt(interaction.guild_id, game.player_id))
        return look
