"""The shipped Caddyfile in a real Caddy, which listens on loopback and signs its own certificate."""

import os
import shutil
import ssl
import subprocess
from pathlib import Path

import aiohttp
import pytest
from aiohttp import web

from bot.hosting import check_public_address
from bot.problems import Problem
from bot.settings import load_settings
from tests.support.loopback import until
from tests.support.relay import free_port

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
# No certificate authority is asked, and nothing outside the test's folder changes.
ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
    default_bind 127.0.0.1
}}
import {}
"""


@pytest.fixture
async def caddy(folder):
    """Yield the bot's settings for standing behind it."""
    domain, port = f"127.0.0.1:{free_port()}", free_port()
    (folder / "Caddyfile").write_text(ON_LOOPBACK.format(CADDYFILE))
    settings = {"TABLE_DOMAIN": domain, "TABLE_UPSTREAM": f"127.0.0.1:{port}", "HOME": str(folder)}
    with (log := folder / "caddy.log").open("w") as file:
        process = subprocess.Popen([shutil.which("caddy"), "run"], env=settings, stderr=file)  # noqa: ASYNC220
    try:
        await until(lambda: "certificate obtained" in log.read_text() or process.poll() is not None)
        (root,) = folder.rglob("root.crt")
        yield {"BASTION_TABLE_PORT": str(port), "BASTION_TABLE_URL": domain, "SSL_CERT_FILE": str(root)}
        assert "acme" not in log.read_text()
    finally:
        process.terminate()
        process.wait()


@pytest.mark.process
@pytest.mark.skipif(not shutil.which("caddy") and not os.environ.get("CI"), reason="needs caddy")
async def test_the_table_is_checked_and_played_through_caddy(caddy, loopback, piped, folder):
    async def address_line(**changes):
        _, lines = await piped("check", **({"DISCORD_TOKEN": "MTAwMA.fake.token"} | caddy | changes))
        return next(line for line in lines if "Address:" in line)

    assert (await address_line()).startswith("ok")  # before the bot has ever run
    assert "no certificate that a browser would trust" in await address_line(SSL_CERT_FILE=os.devnull)

    bot = await loopback.start_bot(folder / "live.db", **caddy)
    assert (await address_line()).startswith("ok")
    await loopback.slash(7, "play", deal=2)
    link = next(each["url"] for each in (await loopback.slash(7, "table")).buttons.values() if "url" in each)
    address, _, secret = link.partition("/#")
    assert address == f"https://{caddy['BASTION_TABLE_URL']}"
    trust = ssl.create_default_context(cafile=caddy["SSL_CERT_FILE"])
    async with aiohttp.ClientSession() as http:
        table = await http.ws_connect(f"{address}/socket", origin=address, ssl=trust)
        await table.send_json({"link": secret})
        assert "deal 2" in await table.receive_str(timeout=60)
        await loopback.slash(7, "move", moves="8h to 9")
        while "1 move" not in await table.receive_str(timeout=60):
            pass
    assert "ERROR" not in bot.log


@pytest.mark.parametrize(
    ("status", "page", "words"),
    [
        (502, "", "answers 502"),
        (200, "Welcome to nginx!", "serves another page"),
        (200, "<title>Bastion</title>", "answers its WebSocket with 200"),
        (None, "", "cannot be reached"),
    ],
)
async def test_a_proxy_that_would_break_the_table_is_named(status, page, words):
    async def answer(_):
        return web.Response(status=status, text=page)

    proxy, port = web.ServerRunner(web.Server(answer)), free_port()
    await proxy.setup()
    if status:
        await web.TCPSite(proxy, "127.0.0.1", port).start()
    settings = {"BASTION_TABLE_PORT": str(free_port()), "BASTION_TABLE_URL": f"http://127.0.0.1:{port}"}
    try:
        with pytest.raises(Problem, match=words):
            await check_public_address(load_settings(settings))
    finally:
        await proxy.cleanup()
