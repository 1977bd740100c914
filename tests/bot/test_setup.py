"""`bastion setup`, at a real terminal or with none, against the loopback Discord."""

import base64
import io
import os
import signal
import sys

import discord
import pytest
from PIL import Image

from bot import login
from bot.env_file import read_env_file, save_setting
from bot.setup import portal
from tests.support.loopback import Refuse, Reset, until
from tests.support.loopback.process import LAUNCHER

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a terminal and file modes")

TOKEN = "MTAwMA.fake.token"
PARAMS = "oauth2_install_params"
# As the portal makes a new application.
NEW = {
    "bot_public": True,
    "integration_types_config": {"0": {PARAMS: {"scopes": ["applications.commands"], "permissions": "0"}}},
}


@pytest.fixture
def terminal(loopback, folder):
    from tests.support.loopback.terminal import TerminalProcess

    async def run(*arguments, **settings):
        command = [sys.executable, "-P", str(LAUNCHER), loopback.url, "0", "bastion", *arguments]
        loopback.bots.append(await TerminalProcess.run(command, folder, settings))
        return loopback.bots[-1]

    return run


@pytest.fixture
def rest(loopback, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"{loopback.url}/api/v10")
    loopback.rest.application |= NEW
    return loopback.rest


async def set_up():
    await portal.apply(plan := await portal.plan_changes(TOKEN), TOKEN)
    return plan


async def test_a_new_application_is_set_up_once(rest):
    plan = await set_up()
    installs = {kind: each[PARAMS] for kind, each in rest.application["integration_types_config"].items()}
    assert installs == {
        "0": {"scopes": ["bot", "applications.commands"], "permissions": "309237763072"},
        "1": {"scopes": ["applications.commands"], "permissions": "0"},
    }
    assert "/bastion" in rest.application["description"] and len(rest.application["description"]) <= 400
    for address in (rest.edits[0]["icon"], rest.edits[1]["avatar"]):
        assert Image.open(io.BytesIO(base64.b64decode(address.partition("base64,")[2]))).size == (512, 512)
    assert [line.rpartition("/applications/")[2] for line in plan.by_hand] == ["1000/bot", "1000/information"]
    assert not (await set_up()).changes and len(rest.edits) == 2


async def test_what_the_owner_has_customised_is_left_alone(rest):
    own = {PARAMS: {"scopes": ["bot"], "permissions": str(discord.Permissions(send_messages=True).value)}}
    rest.application |= {"description": "Ours", "icon": "f00", "tags": ["club"]}
    rest.application["integration_types_config"] = {"0": own}
    rest.user["avatar"] = "f00"
    plan = await set_up()
    (edit,) = rest.edits
    assert list(edit) == ["integration_types_config"] and edit["integration_types_config"]["0"] == own
    assert "lack View Channels, Embed Links" in plan.by_hand[0] and plan.by_hand[0].endswith("/installation")


@pytest.mark.parametrize("own", [{"bot_public": False}, {"custom_install_url": "https://example.org/add"}])
async def test_a_private_bot_or_one_with_its_own_link_gets_both_installs_and_no_link(rest, own):
    rest.application |= own | {"integration_types_config": {"0": {}}}
    await set_up()
    assert rest.application["integration_types_config"] == {"0": {}, "1": {}}
    assert "install_params" not in rest.application and not (await set_up()).changes


async def test_what_would_stop_the_bot_gets_a_link(rest):
    rest.application |= {"interactions_endpoint_url": "https://example.org", "bot_require_code_grant": True}
    endpoint, grant, *_ = (await set_up()).by_hand
    assert "Endpoint URL" in endpoint and endpoint.endswith("/1000/information")
    assert "Code Grant" in grant and grant.endswith("/1000/bot")


@pytest.mark.process
async def test_a_pasted_token_is_never_shown_and_no_means_no(terminal, rest, folder):
    (env := folder / ".env").write_text("# mine\nDISCORD_TOKEN=\nBASTION_WORKERS=1")
    setup = await terminal("setup")
    await setup.answer("Paste the token", f'\x1b[200~ DISCORD_TOKEN="Bot {TOKEN}"\u200b\x1b[201~')
    await setup.answer("Make these changes?", "perhaps")
    await setup.answer("Make these changes?", "No")
    await setup.answer("Start it now?", "n")
    assert await setup.ended() == 0 and not rest.edits
    assert TOKEN not in setup.log and login.PORTAL in setup.log and login.invite_link(1000) in setup.log
    assert env.read_text() == f"# mine\nDISCORD_TOKEN={TOKEN}\nBASTION_WORKERS=1"
    assert env.stat().st_mode & 0o777 == 0o600 and list(folder.iterdir()) == [env]


@pytest.mark.process
@pytest.mark.parametrize(
    ("pasted", "fault", "code", "words"),
    [
        (TOKEN, Refuse(route="users/@me", status=401), 78, "rejected"),
        (TOKEN, Reset(route="users/@me", times=9), 1, "Cannot reach Discord"),
        ("aB3-" * 8, None, 78, "looks like the client secret"),
        ("", None, 78, "No token was pasted"),
    ],
)
async def test_a_bad_token_gets_one_line_and_writes_nothing(
    terminal, loopback, folder, pasted, fault, code, words
):
    loopback.faults += [fault] if fault else []
    run = await terminal("run")
    await run.answer("Paste the token", pasted)
    assert await run.ended() == code
    (line,) = run.log.partition("press Enter: \n")[2].splitlines()
    assert words in line and not list(folder.iterdir())


@pytest.mark.process
async def test_a_token_that_has_been_reset_is_asked_for_again(terminal, loopback, folder):
    (env := folder / ".env").write_text("DISCORD_TOKEN=old.fake.token\n")
    loopback.inject(Refuse(route="users/@me", status=401))
    setup = await terminal("setup")
    await setup.answer("Paste the token", TOKEN)
    await until(lambda: "Make these changes?" in setup.log)
    setup.send_signal(signal.SIGINT)
    assert await setup.ended() == 130 and "Traceback" not in setup.log
    assert env.read_text() == f"DISCORD_TOKEN={TOKEN}\n" and not loopback.rest.edits


@pytest.mark.process
async def test_with_no_terminal_nothing_waits_and_only_yes_changes_anything(piped, terminal, rest, folder):
    code, (line,) = await piped("setup", "--yes")
    assert code == 78 and "DISCORD_TOKEN is not set" in line
    (env := folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    env.chmod(0o644)
    code, lines = await piped("setup")
    assert code == 1 and "--yes" in lines[-1] and not rest.edits and env.stat().st_mode & 0o777 == 0o644
    agreed = await terminal("setup", "--yes")
    assert await agreed.ended() == 0 and "?" not in agreed.log.replace("authorize?", "")
    assert len(rest.edits) == 2 and env.stat().st_mode & 0o777 == 0o600
    code, lines = await piped("setup")
    assert code == 0 and "set up already" in lines[1] and len(rest.edits) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# café\r\nBASTION_WORKERS=1", "# café\r\nBASTION_WORKERS=1\r\nDISCORD_TOKEN=new\r\n"),
        ("export discord_token = 'old' # café\r\nA=b\r\n", "export discord_token =new # café\r\nA=b\r\n"),
        ("DISCORD_TOKEN=\n# DISCORD_TOKEN=old\n", "DISCORD_TOKEN=new\n# DISCORD_TOKEN=old\n"),
        ("", "DISCORD_TOKEN=new\n"),
    ],
)
def test_saving_the_token_keeps_every_other_byte(folder, encoding, before, after):
    (kept := folder / "kept").write_bytes(before.encode(encoding))
    (env := folder / ".env").symlink_to(kept)
    save_setting(env, "DISCORD_TOKEN", "new")
    assert kept.read_bytes() == after.encode(encoding) and read_env_file(env)["DISCORD_TOKEN"] == "new"
