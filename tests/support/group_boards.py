"""Starting a group's board on the loopback Discord."""

from tests.support.loopback import Loopback, Reply


async def post_board(discord: Loopback, user: int, deal: int) -> Reply:
    """Type /together, and return the board that the bot sends. Its text follows the bot's edits."""
    answer = await discord.slash(user, "together", deal=deal)
    return Reply(discord.rest.channels.posts[answer.server][-1], {}, answer.seconds)
