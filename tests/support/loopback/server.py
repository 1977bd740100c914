"""The loopback Discord as a test or a benchmark drives it: start a bot, then act as its players."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from tests.support.loopback import payloads
from tests.support.loopback.faults import Fault
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.interactions import Interaction, Interactions, Reply
from tests.support.loopback.payloads import API, APPLICATION, EVERY_PERMISSION, Clock, Json, Server
from tests.support.loopback.process import BotProcess, until
from tests.support.loopback.rest import RestApi

SomeFault = TypeVar("SomeFault", bound=Fault)

FIRST_SERVER = Server(0)
_COMMAND, _CLICK = 2, 3
_BUTTON, _MENU = 2, 3
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Loopback:
    def __init__(self, servers: int = 1, shards: int = 1) -> None:
        self.clock = Clock()  # a bot keeps the time that it was started with
        self.servers = [Server(number) for number in range(servers)]
        self.gateway = Gateway(self.servers, shards)
        self.rest = RestApi(self.clock, shards)
        self.locales: dict[int, str] = {}  # by user
        self.faults: list[Fault] = []
        self.bots: list[BotProcess] = []
        self._interactions = Interactions()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=10 << 20, middlewares=[self._with_faults])
        app.add_routes([
            web.get("/gateway", self.gateway.serve),
            web.post(API + "/interactions/{id}/{token}/callback", self._interactions.respond),
            web.post(API + "/webhooks/{application}/{token}", self._interactions.go_on),
            web.patch(API + "/webhooks/{application}/{token}/messages/{id}", self._interactions.go_on),
            web.route("*", API + "/{path:.*}", self.rest.serve),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            for bot in self.bots:
                await bot.clean_up()
        finally:
            await self._runner.cleanup()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    def inject(self, fault: SomeFault) -> SomeFault:
        self.faults.append(fault)
        return fault

    async def add_server(self) -> Server:
        """Invite the running bot to a new server."""
        self.servers.append(server := Server(len(self.servers)))
        joined = {"joined_at": self.clock.now().isoformat()}
        guild = {key: value for key, value in server.guild().items() if key != "unavailable"}
        await self.gateway.dispatch(server, "GUILD_CREATE", guild | joined)
        return server

    async def start_bot(
        self,
        database: Path,
        command: Sequence[str] = ("bastion", "run"),
        *,
        shards: range | None = None,
        **settings: str,
    ) -> BotProcess:
        """Start a console script or a .py file, and wait until its shards have connected."""
        settings = {"DISCORD_TOKEN": "MTAwMA.fake.token", "BASTION_DATABASE": str(database)} | settings
        if shards:
            settings["BASTION_SHARD_COUNT"] = str(self.gateway.shards)
            settings["BASTION_SHARD_IDS"] = f"{shards[0]}-{shards[-1]}"
        before = {shard: self.gateway.identifies[shard] for shard in shards or range(self.gateway.shards)}
        bot = await BotProcess.start([self.url, str(self.clock.offset), *command], database.parent, settings)
        self.bots.append(bot)

        def has_connected() -> bool:
            if bot.exit_code is not None:
                raise ChildProcessError(bot.log[-2000:])
            return all(self.gateway.identifies[shard] > count for shard, count in before.items())

        await until(has_connected)
        return bot

    async def slash(
        self, user: int, name: str, server: Server = FIRST_SERVER, /, **options: str | int | bool
    ) -> Reply:
        return await (await self.send_slash(user, name, server, **options)).reply()

    async def click(self, user: int, on: Reply, label: str) -> Reply:
        """An old reply makes a stale click, and asyncio.gather makes a race."""
        return await (await self.send_click(user, on, label)).reply()

    async def send_slash(
        self, user: int, name: str, server: Server = FIRST_SERVER, /, **options: str | int | bool
    ) -> Interaction:
        given = [{"name": key, "type": _OPTION_TYPES[type(it)], "value": it} for key, it in options.items()]
        return await self._send(user, server, {"id": "1", "name": name, "type": 1, "options": given}, None)

    async def send_click(self, user: int, on: Reply, label: str) -> Interaction:
        if (button := on.buttons.get(label)) is None:
            raise LookupError(f"no button {label!r} among {list(on.buttons)}, under {on.text!r}")
        return await self.send_id(user, on, button["custom_id"])

    async def send_id(self, user: int, on: Reply, custom_id: str) -> Interaction:
        data = {"custom_id": custom_id, "component_type": _BUTTON}
        return await self._send(user, on.server, data, on.message)

    async def send_pick(self, user: int, on: Reply, value: str) -> Interaction:
        menu = next(control for control in payloads.controls(on.message) if control["type"] == _MENU)
        data = {"custom_id": menu["custom_id"], "component_type": _MENU, "values": [value]}
        return await self._send(user, on.server, data, on.message)

    async def _send(self, user: int, server: Server, data: Json, clicked: Json | None) -> Interaction:
        interaction = Interaction(payloads.blank_message(self.clock.snowflake(), server), clicked)
        self._interactions.open(interaction)
        await self.gateway.dispatch(server, "INTERACTION_CREATE", {
            "id": interaction.id, "token": interaction.id, "application_id": APPLICATION, "version": 1,
            "type": _CLICK if clicked else _COMMAND, "data": data, "member": payloads.member(user),
            "guild_id": str(server.id), "channel": server.channel(), "channel_id": str(server.channel_id),
            "app_permissions": EVERY_PERMISSION, "attachment_size_limit": 10 << 20,
            "locale": self.locales.get(user, "en-US"),
            "context": 0, "authorizing_integration_owners": {"0": str(server.id)},
            **({"message": clicked} if clicked else {}),
        })  # fmt: skip
        return interaction

    @web.middleware
    async def _with_faults(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            for fault in self.faults:
                if fault.claims(request):
                    return await fault.strike(request, handler)
            return await handler(request)
        except ConnectionError:  # the bot was killed part-way through a request
            return web.Response(status=400)
