"""A stand-in for Discord's REST API and gateway on 127.0.0.1, for load and faults on the real process.

    async with Loopback() as discord:
        bot = await discord.start_bot(database)  # the installed `bastion run`, unmodified
        board = await discord.slash(7, "play", deal=2)
        board = await discord.click(7, board, "Hint")

Unless told otherwise, it grants every permission and takes any message. It measures, and SimCord judges.
"""

from tests.support.loopback.faults import Fault, Hang, Refuse, Reset
from tests.support.loopback.interactions import Interaction, Reply
from tests.support.loopback.payloads import Server
from tests.support.loopback.process import BotProcess, until
from tests.support.loopback.server import Loopback

__all__ = [
    "BotProcess",
    "Fault",
    "Hang",
    "Interaction",
    "Loopback",
    "Refuse",
    "Reply",
    "Reset",
    "Server",
    "until",
]
