"""The Activity's handshake, with the real SDK, against stand-ins for Discord's client and its API."""

import pytest
import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer

from activity.sign_in import Application
from bastion.play.door.starting import Deal, Wanted
from tests.activity.venue import ALICE, SERVER

pytestmark = pytest.mark.asyncio(loop_scope="session")

APPLICATION, INSTANCE = 77, "i-12-gc-900-5"
_CLIENT = """<!doctype html><body style="margin: 0"><script>
window.heard = [];
addEventListener("message", ({data: [opcode, body], source}) => {
  const answer = (data, evt = null) =>
    source.postMessage([1, {cmd: body.cmd ?? "DISPATCH", nonce: body.nonce ?? null, evt, data}], "*");
  heard.push([body.cmd ?? "HANDSHAKE", body.args?.access_token ?? body.args?.client_id ?? body.client_id]);
  if (opcode === 0) answer({v: 1, config: {api_endpoint: "/api", environment: "test"}}, "READY");
  else if (location.hash) answer({code: 5000, message: "The user said no"}, "ERROR");
  else if (body.cmd === "AUTHORIZE") answer({code: "code-of-1"});
  else answer({
    access_token: body.args.access_token, scopes: ["identify"], expires: "2030-01-01",
    user: {id: "2", username: "<b>Bob</b>", discriminator: "0", public_flags: 0},
    application: {id: "77", name: "Bastion", description: ""},
  });
});
</script><iframe style="border: 0; width: 100vw; height: 100vh"
  src="/?frame_id=f&instance_id=INSTANCE&platform=desktop&guild_id=666"></iframe>"""


async def stand_in_api(request):
    bearer = request.headers.get("Authorization")
    if request.path == "/oauth2/token":
        form = await request.post()
        if (form["client_id"], form["client_secret"]) != (str(APPLICATION), "secret"):
            return web.json_response({"error": "invalid_client"}, status=401)
        if form["grant_type"] == "authorization_code" and form["code"].startswith("code-of-"):
            return web.json_response({"access_token": form["code"].replace("code", "token")})
        return web.json_response({"error": "invalid_grant"}, status=400)
    if request.path == "/users/@me":
        return web.json_response({"id": bearer.removeprefix("Bearer token-of-"), "locale": "en-GB"})
    if (request.path, bearer) == (f"/applications/{APPLICATION}/activity-instances/{INSTANCE}", "Bot token"):
        return web.json_response({"users": ["1"], "location": {"kind": "gc", "guild_id": str(SERVER)}})
    return web.json_response({}, status=404)


@pytest_asyncio.fixture(loop_scope="session")
async def api(venue):
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", stand_in_api)
    async with TestServer(app) as server:
        address = str(server.make_url(""))
        await venue.restart(Application(address, APPLICATION, "secret", "token"))
        yield address


async def test_the_page_signs_in_through_the_sdk_and_plays(venue, api, browse, house):
    await venue.play.do(ALICE._replace(server_id=None), Deal(Wanted(deal=1)))
    window, client = await browse(), _CLIENT.replace("INSTANCE", INSTANCE)
    await window.page.route("**/client", lambda route: route.fulfill(body=client, content_type="text/html"))
    await window.page.goto(f"{venue.address}/client")
    window.frame = window.page.frames[1]
    await window.settle()
    await window.drag("9C", 8)
    await window.sees("1 move", "#facts")
    assert await window.page.evaluate("heard") == [
        ["HANDSHAKE", "77"],
        ["AUTHORIZE", "77"],
        ["AUTHENTICATE", "token-of-1"],
    ]
    # The client claimed user 2 and server 666.
    assert [tuple(row) for row in await house.db.rows("SELECT server_id, player_id FROM members")] == [
        (SERVER, 1)
    ]

    await venue.restart(Application(api, APPLICATION, "secret", "token"))
    await window.drag("8C", 8)
    await window.sees("2 moves", "#facts")
    assert len(await window.page.evaluate("heard")) == 3  # a second handshake is said to hang

    await window.page.goto(f"{venue.address}/client#refuse")
    await window.page.reload()
    window.frame = window.page.frames[1]
    await window.sees("Discord did not sign you in", "#reason")


@pytest.mark.parametrize(
    ("code", "instance"),
    [
        ("forged", INSTANCE),
        ("code-of-2", INSTANCE),
        ("code-of-1", "i-other"),
        ("code-of-1", "../../users/@me"),
    ],
)
async def test_nobody_sits_down_without_discords_word(venue, api, house, code, instance):
    assert (await venue.guest().connect(code=code, instance=instance)).keys() == {"end"}
    assert not await house.db.rows("SELECT id FROM players")


async def test_a_wrong_secret_is_named_to_the_operator(venue, api, caplog):
    wrong = Application(api, APPLICATION, "mistyped", "token")
    assert (
        await wrong.is_refused() and not await Application(api, APPLICATION, "secret", "token").is_refused()
    )
    await venue.restart(wrong)
    assert "did not sign you in" in (await venue.guest().connect(code="code-of-1", instance=INSTANCE))["end"]
    assert "Check DISCORD_CLIENT_SECRET" in caplog.text and "mistyped" not in caplog.text


async def test_discords_proxy_may_connect_only_when_the_activity_is_on(venue, api):
    url, origin = f"{venue.address}/socket", f"https://{APPLICATION}.discordsays.com"
    await (await venue.http.ws_connect(url, origin=origin)).close()
    await venue.restart()
    async with venue.http.get(url, headers={"Origin": origin}) as answer:
        assert answer.status == 403
    assert "did not sign you in" in (await venue.guest().connect(code="code-of-1", instance=INSTANCE))["end"]
