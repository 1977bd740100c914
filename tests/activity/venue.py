"""The real door and the real table, with no Discord in front of them."""

import asyncio
from contextlib import AsyncExitStack

import aiohttp

from activity.serving import serve_table
from bastion.core.command import Command
from bastion.core.commands.moves import Show
from bastion.core.new_games import create_game
from bastion.core.player import Player
from bastion.engine.position import Position
from bastion.engine.rules import Variant
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.mode import DealRequest
from bastion.features.table.commands import MakeLink
from bastion.features.together.commands import StartTogether
from data.games import NewGame
from tests.club import CHANNEL, SERVER
from tests.support.relay import Relay, free_port
from tests.support.sitters import Sitter
from tests.world import solution

ALICE, BOB = Player(1, SERVER), Player(2, SERVER)


def paid_moves(line):
    return [move for move in line if not move.goes_home]


def winning_moves(deal, game="bastion"):
    return paid_moves(solution(deal, game))


def labels(panel):
    return [button["label"] for group in panel["groups"] for button in group["buttons"]]


class Guest(Sitter):
    @property
    def note(self):
        return " ".join([self.scene.get("headline", ""), *self.scene["lines"]]).strip()

    async def press(self, label, panel=None, **more):
        loose = panel.get("tabs", []) if panel else self.scene["tools"] + self.scene["offers"]
        groups = [{"buttons": loose}, *(panel["groups"] if panel else [])]
        buttons = [each for group in groups for each in [*group["buttons"], group.get("field")] if each]
        (button,) = [each for each in buttons if each["label"] == label]
        return await self.request(button["action"] | more)

    async def open(self, *labels):
        """Through the menu."""
        update = await self.do("menu")
        for label in labels:
            update = await self.press(label, update["panel"])
        return update

    async def play(self, moves):
        for move in moves:
            assert "refused" not in await self.move(*move)


class Venue:
    def __init__(self, app):
        self.door, self.port = app.door, free_port()
        self.relay = Relay(self.port)
        self.address = self.relay.address
        self._guests = []
        self._server, self._rest = AsyncExitStack(), AsyncExitStack()

    async def __aenter__(self):
        self.http = await self._rest.enter_async_context(aiohttp.ClientSession())
        await self._rest.enter_async_context(self.relay.running())
        await self.restart()
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(guest.leave() for guest in self._guests), return_exceptions=True)
        await self._rest.aclose()
        await self._server.aclose()

    async def restart(self, application=None):
        await self._server.aclose()
        await self._server.enter_async_context(
            serve_table(self.door, "127.0.0.1", self.port, self.address, application)
        )

    async def secret(self, player=ALICE, deal=1, language="en", **wanted):
        if isinstance(deal, Command):
            await self.door.do(player, deal)
        elif deal:
            await self.door.do(player, Deal(DealRequest(deal=deal, **wanted)))
        return (await self.door.do(player, MakeLink(language))).secret

    async def link(self, *arguments, **options):
        return f"{self.address}/#{await self.secret(*arguments, **options)}"

    def guest(self):
        guest = Guest(self.http, self.address)
        guest.updates = []
        self._guests.append(guest)  # or the collector would log its socket as unclosed, in some later test
        return guest

    async def sit(self, *arguments, **options):
        guest = self.guest()
        await guest.connect(link=await self.secret(*arguments, **options))
        return guest

    async def start_together(self, player, deal=1):
        return (await self.door.do(player, StartTogether("en", CHANNEL, deal=deal))).id

    async def seat_secret(self, player, game, language="en"):
        return (await self.door.do(player, MakeLink(language, game.game_id))).secret

    async def join(self, player, game):
        guest = self.guest()
        await guest.connect(link=await self.seat_secret(player, game))
        return guest

    async def board(self, player=ALICE):
        return await self.door.do(player, Show(None))


class LayOut(Command):
    """A practice game that starts from any position."""

    def __init__(self, text, game="bastion"):
        self.position = Position.parse(text, Variant(game))

    async def run(self, context):
        async with context.change_unless_deleted(await context.enter()) as change:
            await create_game(
                change, context, NewGame("practice", self.position.variant, deal=1), self.position
            )


# Six dealt cards, the last of them an Ace, and the rest of its suit on top: no column can be longer.
LONGEST_COLUMN = LayOut(
    "ACADAS2C2DAH2H3H4H5H6H7H8H9HTHJHQHKH 2S3C3D3S 4C4D4S5C 5D5S6C6D 6S7C7D7S 8C8D8S9C 9D9STCTD TSJCJDJS "
    "QCQDQS KCKDKS",
    "fortress",
)
# The run 9♥ 10♥ J♥ can go to an empty column either way round, and on Q♥ only reversed.
RUN = LayOut("8HKH9HTHJH QSKSQH - - - - - - - - - -")
