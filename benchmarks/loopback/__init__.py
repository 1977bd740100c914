"""A stand-in for Discord's REST API and gateway on 127.0.0.1, for load and faults on the real process.

    async with Loopback() as discord:
        bot = await discord.start_bot(database)  # the installed `bastion run`, unmodified
        board = await discord.slash(7, "play", deal=2)
        board = await discord.click(7, board, "Hint")

It grants every permission and validates no payload. It measures, and SimCord judges.
"""

from benchmarks.loopback.faults import Fault, Hang, Refuse, Reset
from benchmarks.loopback.interactions import Interaction, Reply
from benchmarks.loopback.payloads import Server
from benchmarks.loopback.process import BotProcess, until
from benchmarks.loopback.server import Loopback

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
