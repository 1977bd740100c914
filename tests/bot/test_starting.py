"""`bastion run` and `bastion check` as processes. Each is pointed at a loopback port, open or closed."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest
from aiohttp import web

from data import schema
from data.sqlite import upgrading
from tests.support.loopback import BotProcess, Loopback, until
from tests.support.loopback.payloads import refuse, respond, user
from tests.support.relay import free_port

pytestmark = pytest.mark.process

TOKEN = "MTAwMA.fake.token"
ALERTS = Path(__file__).parents[2] / "deploy/alerts.yml"


class FakeDiscord:
    """Only the part of Discord that logs a bot in."""

    def __init__(self):
        self.status, self.sign_in_status, self.requests = 200, 400, []
        self.application = {
            "id": "1000", "name": "bot", "description": "", "icon": None, "bot_public": False,
            "bot_require_code_grant": False, "owner": user(1), "verify_key": "", "flags": 0,
        }  # fmt: skip

    async def serve(self, request):
        self.requests.append(request.path)
        if request.path.endswith("/oauth2/token"):
            return refuse(self.sign_in_status, 0)
        if self.status == 400:
            return respond({"code": 0, "message": f"odd header {request.headers['Authorization']}"}, 400)
        if self.status != 200:
            return refuse(self.status, 0)
        return respond(user(1000) if "users" in request.path else self.application)


@pytest.fixture
async def fake_discord():
    fake_discord = FakeDiscord()
    runner = web.ServerRunner(web.Server(fake_discord.serve))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    fake_discord.port = runner.addresses[0][1]
    yield fake_discord
    await runner.cleanup()


@pytest.fixture
def bastion(fake_discord, folder):
    async def run(*arguments, **settings):
        settings = {"DISCORD_TOKEN": TOKEN, "BASTION_DATABASE": "live.db", **settings}
        url = f"http://127.0.0.1:{fake_discord.port}"
        process = await BotProcess.start([url, "0", "bastion", *arguments], folder, settings)
        try:
            code = await process.ended()
        finally:
            await process.clean_up()
        assert TOKEN not in process.log
        return code, process.log.splitlines()

    return run


async def test_no_token_gets_one_line_and_creates_nothing(bastion, folder):
    code, (line,) = await bastion("run", DISCORD_TOKEN="")
    assert code == 78 and "DISCORD_TOKEN is not set" in line and not list(folder.iterdir())


@pytest.mark.parametrize(("status", "exit_code", "words"), [(401, 78, "rejected"), (503, 1, "error 503")])
async def test_a_refusal_from_discord_gets_one_line(bastion, fake_discord, status, exit_code, words):
    fake_discord.status = status
    code, (line,) = await bastion("run")
    assert code == exit_code and words in line


async def test_no_network_gets_one_line(bastion, fake_discord):
    fake_discord.port = free_port()
    code, (line,) = await bastion("run")
    assert code == 1 and "Cannot reach Discord" in line


async def test_a_surprise_is_logged_without_the_token(bastion, fake_discord):
    fake_discord.status = 400
    code, lines = await bastion("run")
    assert code == 1 and "unexpected error" in lines[0] and "odd header Bot [hidden]" in lines[-1]


@pytest.mark.parametrize(
    ("database", "words"), [("notes.txt", "not a Bastion database"), ("notes.txt/live.db", "Cannot use")]
)
async def test_a_bad_database_is_refused_before_discord_is_asked(
    bastion, fake_discord, folder, database, words
):
    (folder / "notes.txt").write_text("mine")
    code, (line,) = await bastion("run", BASTION_DATABASE=database)
    assert code == 78 and words in line and not fake_discord.requests
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]


async def test_a_health_port_in_use_gets_one_line(bastion, fake_discord):
    code, (line,) = await bastion("run", BASTION_HEALTH_PORT=str(fake_discord.port))
    assert code == 78 and "BASTION_HEALTH_PORT" in line and not fake_discord.requests


async def test_check_passes_without_creating_anything(bastion, folder):
    code, lines = await bastion("check", BASTION_DATABASE="new/live.db")
    assert (code, [line.split()[0] for line in lines]) == (0, ["ok"] * 6)
    assert "client_id=1000" in lines[-2] and not list(folder.iterdir())


async def test_check_says_everything_that_needs_fixing(bastion, fake_discord, folder):
    upgrading.prepare(folder / "live.db", [*schema.migrations(), "CREATE TABLE later (id);"])
    (folder / "backups").touch()
    fake_discord.application["interactions_endpoint_url"] = "https://example.com"
    code, (_, database, backups, picture, token, _) = await bastion("check")
    assert code == 1 and picture.startswith("ok")
    assert "newer Bastion" in database and "BASTION_BACKUP_FOLDER" in backups and "Endpoint URL" in token


async def test_check_foresees_a_blocked_sign_in_a_taken_health_port_and_a_dead_invite(bastion, fake_discord):
    fake_discord.sign_in_status = 403
    fake_discord.application["bot_require_code_grant"] = True
    ports = {"BASTION_TABLE_PORT": str(free_port()), "BASTION_HEALTH_PORT": str(fake_discord.port)}
    code, (*_, token, table, health) = await bastion("check", DISCORD_CLIENT_SECRET="secret", **ports)
    assert code == 1 and all(line.startswith("FIX") for line in (token, table, health))
    assert "Code Grant" in token and "blocking" in table and "BASTION_HEALTH_PORT" in health


async def test_an_unticked_user_install_is_foreseen_and_stops_a_run_with_one_line(bastion, fake_discord):
    async with Loopback() as discord:
        del discord.rest.application["integration_types_config"]["1"]
        fake_discord.port = int(discord.url.rpartition(":")[2])
        (checked, lines), (ran, (line,)) = await bastion("check"), await bastion("run")
    assert (checked, ran) == (1, 78) and "Tick User Install" in lines[-2] and "Tick User Install" in line


async def test_a_running_bot_logs_json_backs_up_reports_its_health_and_blocks_a_restore(
    cli, folder, monkeypatch
):
    database, port = folder / "live.db", free_port()
    monkeypatch.setenv("BASTION_DATABASE", str(database))
    async with Loopback() as discord, aiohttp.ClientSession() as session:

        async def health():
            async with session.get(f"http://127.0.0.1:{port}/health") as response:
                return response.status, await response.json()

        bot = await discord.start_bot(database, BASTION_LOG_FORMAT="json", BASTION_HEALTH_PORT=str(port))
        await until(lambda: "Ready." in bot.log and "Backed up" in bot.log)
        await discord.slash(7, "play", deal=2)
        well = dict.fromkeys(("ok", "gateway", "database", "schedule", "solver", "backups", "jobs"), True)
        well["oldest_due_job_seconds"] = 0
        assert await health() == (200, well)

        await discord.slash(7, "move", moves="nonsense")
        async with session.get(f"http://127.0.0.1:{port}/metrics") as response:
            metrics = await response.text()
        assert 'bastion_interactions_total{outcome="bad_move"} 1' in metrics
        assert re.search(r"bastion_response_seconds_count [12]", metrics)
        assert set(re.findall(r"(\w+)=\"", metrics)) == {"le", "outcome", "part", "queue", "scope"}
        assert set(re.findall(r"bastion_\w+", ALERTS.read_text())) <= set(re.findall(r"bastion_\w+", metrics))
        status = json.loads((await asyncio.to_thread(cli, "status", "--json")).out)
        assert str(bot.pid) in status["processes"][0]["name"] and status["backup"]["file"]

        with closing(sqlite3.connect(database, isolation_level=None)) as stuck:
            stuck.execute("BEGIN IMMEDIATE")
            assert await health() == (503, well | {"ok": False, "database": False})

        assert cli("backup", "copy.db").code == 0
        assert "A bot is running" in cli("restore", "copy.db").err

        discord.gateway.drop(can_resume=False)
        for _ in range(1000):
            if not (parts := (await health())[1])["gateway"]:
                break
        assert not parts["ok"] and not parts["gateway"]
        assert await bot.stop() == 0  # in the middle of reconnecting

    assert cli("restore", "copy.db").code == 0
    assert len(list(folder.glob("backups/*"))) == 1
    entries = [json.loads(line) for line in bot.log.splitlines()]
    assert not [entry for entry in entries if "voice" in entry["message"] or "traceback" in entry]
    assert any("scope=bot+applications.commands&permissions=309237763072" in e["message"] for e in entries)
