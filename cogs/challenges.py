"""Challenges: the standings on a shared deal, and the button that plays it."""

from discord import Interaction

from bastion.core.refusals import Refusal, RefusalCode
from bastion.features.challenges.commands import SeeChallenge, accept_challenge
from bastion.features.challenges.views import KIND, Challenge
from bastion.services.messages import MessageKey, note_in_doubt, note_sent
from bastion.words import _, plural, speaking
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.markup import mention
from cogs.kit.public_messages import Drawing
from cogs.kit.router import on_click
from cogs.kit.screen import Screen
from cogs.rankings.lines import standing_line


def challenge_words(challenge: Challenge) -> str:
    lines = [standing_line(standing) for standing in challenge.ranking.standings]
    if more := challenge.ranking.total - len(lines):
        lines.append(plural("and {count} more", "and {count} more", more))
    if challenge.sender_id:
        heading = _("**Challenge** from {player}: fewest moves wins.", player=mention(challenge.sender_id))
    else:
        heading = _("**Challenge**: fewest moves wins.")
    return "\n".join([heading, *lines])


class ChallengesCog(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.messages.register(KIND, self._draw)

    @on_click("challenge", anew=True)
    async def accept(self, interaction: Interaction, challenge_id: int) -> None:
        await self._clicked(interaction, challenge_id)
        await self.dispatcher.play(interaction, accept_challenge(challenge_id))

    @on_click("standings")
    async def refresh(self, interaction: Interaction, challenge_id: int) -> None:
        """Redraw the standings. Where the bot is not in the server, a click is its only chance to."""
        challenge = await self._clicked(interaction, challenge_id)
        with speaking(challenge.language):
            await self.replies.reword(interaction, challenge_words(challenge))
        await self.as_the_bot(
            note_in_doubt(challenge.key, is_unanswered=False)
        )  # a newer edit may have crossed it

    async def _clicked(self, interaction: Interaction, challenge_id: int) -> Challenge:
        """Return the challenge, and note where its message is, in case its arrival was never noted."""
        if interaction.message is None or interaction.channel_id is None:
            raise Refusal(RefusalCode.NO_SUCH_THING)
        challenge = await self.dispatcher.ask(interaction, SeeChallenge(challenge_id))
        await self.as_the_bot(
            note_sent(challenge.key, interaction.channel_id, interaction.message.id, unless_known=True)
        )
        return challenge

    async def _draw(self, key: MessageKey) -> Drawing:
        challenge = await self.as_the_bot(SeeChallenge(key.item_id))
        with speaking(challenge.language):
            return Drawing(Screen(content=challenge_words(challenge)))
