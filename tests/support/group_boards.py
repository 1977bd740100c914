"""Starting a group's board on the loopback Discord."""

import asyncio

from tests.support.loopback import Loopback, Reply


async def post_board(discord: Loopback, user: int, deal: int) -> Reply:
    """Type /together, and return the board that the bot sends. Its text follows the bot's edits."""
    for _ in range(5):  # a bot that has only just started has yet to list its servers
        answer = await discord.slash(user, "together", deal=deal)
        if "The board is below" in answer.text:
            return Reply(discord.rest.channels.posts[answer.server][-1], {}, answer.seconds)
        await asyncio.sleep(1)
    raise AssertionError(answer.text)
