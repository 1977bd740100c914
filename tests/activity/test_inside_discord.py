"""The Activity's handshake, with the real SDK, against stand-ins for Discord's client and its API."""

import re
from collections import defaultdict

import pytest
import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer

from activity import sign_in
from activity.sign_in import Application
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.mode import DealRequest
from bastion.features.together.commands import StartTogether
from tests.activity.venue import ALICE, BOB
from tests.club import SERVER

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
  else if (body.cmd === "AUTHORIZE") answer({code: `code-of-1.${heard.length}`});
  else answer({
    access_token: body.args.access_token, scopes: ["identify"], expires: "2030-01-01",
    user: {id: "2", username: "<b>Bob</b>", discriminator: "0", public_flags: 0},
    application: {id: "77", name: "Bastion", description: ""},
  });
});
</script><iframe style="border: 0; width: 100vw; height: 100vh"
  src="/?frame_id=f&instance_id=INSTANCE&platform=desktop&guild_id=666"></iframe>"""


class Api(str):
    """The stand-in's address. `failures` are the next answers of each step."""


async def stand_in_api(request, api):
    bearer = request.headers.get("Authorization")
    step = "instance" if "instances" in request.path else "user" if "users" in request.path else "token"
    api.steps.append(step)
    if step == "token":
        api.codes.append((await request.post())["code"])
        api.on_exchange()
    if not re.fullmatch(r"DiscordBot \(https://\S+, [\d.]+\)", request.headers["User-Agent"]):
        return web.Response(status=403, text="blocked")
    if api.failures[step]:
        status, body = api.failures[step].pop(0)
        return web.json_response(body, status=status) if body else web.Response(status=status, text="<html>")
    if request.path == "/oauth2/token":
        form = await request.post()
        if (form["client_id"], form["client_secret"]) != (str(APPLICATION), "secret"):
            return web.json_response({"error": "invalid_client"}, status=401)
        if form["grant_type"] == "authorization_code" and form["code"].startswith("code-of-"):
            return web.json_response({"access_token": form["code"].replace("code", "token").split(".")[0]})
        return web.json_response({"error": "invalid_grant"}, status=400)
    if request.path == "/users/@me":
        return web.json_response(
            {"id": bearer.removeprefix("Bearer token-of-"), "locale": "en-GB", "username": "ann"}
        )
    if (request.path, bearer) == (f"/applications/{APPLICATION}/activity-instances/{INSTANCE}", "Bot token"):
        return web.json_response(
            {"users": ["1"], "location": {"kind": "gc", "guild_id": str(SERVER), "channel_id": "5"}}
        )
    return web.json_response({}, status=404)


@pytest_asyncio.fixture(loop_scope="session")
async def api(venue, monkeypatch):
    async def answer(request):
        return await stand_in_api(request, address)

    monkeypatch.setattr(sign_in, "SECONDS_BETWEEN_TRIES", 0.01)
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    async with TestServer(app) as server:
        address = Api(server.make_url(""))
        address.steps, address.codes, address.failures = [], [], defaultdict(list)
        address.on_exchange = lambda: None
        await venue.restart(Application(address, APPLICATION, "secret", "token"))
        yield address


async def open_in_discord(venue, browse):
    window, client = await browse(), _CLIENT.replace("INSTANCE", INSTANCE)
    await window.page.route("**/client", lambda route: route.fulfill(body=client, content_type="text/html"))
    await window.page.goto(f"{venue.address}/client")
    window.frame = window.page.frames[1]
    return window


async def test_the_page_signs_in_through_the_sdk_and_plays(venue, api, browse, app):
    await venue.door.do(ALICE._replace(server_id=None), Deal(DealRequest(deal=1)))
    window = await open_in_discord(venue, browse)
    await window.settle()
    await window.drag("9C", 8)
    await window.sees("1 move", "#facts")
    assert await window.page.evaluate("heard") == [
        ["HANDSHAKE", "77"],
        ["AUTHORIZE", "77"],
        ["AUTHENTICATE", "token-of-1"],
    ]
    # The client claimed user 2 and server 666.
    assert [tuple(row) for row in await app.db.rows("SELECT server_id, player_id FROM members")] == [
        (SERVER, 1)
    ]

    await venue.restart(Application(api, APPLICATION, "secret", "token"))
    await window.drag("8C", 8)
    await window.sees("2 moves", "#facts")
    assert len(await window.page.evaluate("heard")) == 3  # a second handshake is said to hang

    console = []
    window.page.on("console", lambda line: console.append(line.text))
    await window.page.goto(f"{venue.address}/client#refuse")
    await window.page.reload()
    window.frame = window.page.frames[1]
    await window.sees("Discord did not sign you in", "#reason")
    assert "The user said no" in str(console)


async def test_each_new_try_has_a_new_code(venue, api, browse):
    def drop_the_first_socket():
        if len(api.codes) == 1:
            venue.relay.cut()
            venue.relay.mend()

    api.on_exchange = drop_the_first_socket
    api.failures["token"] += [(400, {"error": "invalid_grant"})] * 2
    window = await open_in_discord(venue, browse)
    await window.settle()
    assert len(set(api.codes)) == len(api.codes) == 3


@pytest.mark.parametrize(
    ("step", "status", "body", "logged", "outcome"),
    [
        ("token", 400, {"error": "invalid_grant"}, "exchange: status 400, code invalid_grant", "retry_after"),
        ("token", 403, None, "token exchange: status 403, code none", "end"),
        ("token", 429, {"retry_after": 0.01, "code": 0}, "token exchange: status 429, code 0", "scene"),
        ("user", 502, None, "user lookup: status 502, code none", "scene"),
        ("instance", 404, {"code": 10003}, "instance lookup: status 404, code 10003", "scene"),
    ],
)
async def test_a_failure_is_logged_and_tried_again_if_it_may_pass(
    venue, api, caplog, step, status, body, logged, outcome
):
    api.failures[step].append((status, body))
    assert outcome in await venue.guest().connect(code="code-of-1", instance=INSTANCE)
    assert logged in caplog.text and "-of-1" not in caplog.text


async def test_nobody_asks_discord_again_before_its_retry_after(venue, api):
    api.failures["user"].append((429, {"retry_after": 600}))
    for _ in range(2):
        assert 500 < (await venue.guest().connect(code="code-of-1", instance=INSTANCE))["retry_after"] <= 600
    assert api.steps == ["token", "user"]


async def test_the_check_fails_when_discord_blocks_the_exchange(api, caplog):
    api.failures["token"].append((403, None))
    assert await Application(api, APPLICATION, "secret", "token").is_refused()
    assert "status 403" in caplog.text


async def test_anything_may_frame_the_activity_but_a_frame_gets_no_stored_session(venue, api, browse):
    async with venue.http.get(f"{venue.address}/?frame_id=f") as page:
        assert "frame-ancestors" not in page.headers["Content-Security-Policy"]
    window = await browse(await venue.link())
    await window.page.route(
        "**/site", lambda route: route.fulfill(body="<iframe src=/>", content_type="text/html")
    )
    await window.page.goto(f"{venue.address}/site")
    window.frame = window.page.frames[1]
    await window.sees("Type /table", "#reason")


@pytest.mark.parametrize(
    ("code", "instance"),
    [
        ("forged", INSTANCE),
        ("code-of-2", INSTANCE),
        ("code-of-1", "i-other"),
        ("code-of-1", "../../users/@me"),
    ],
)
async def test_nobody_sits_down_without_discords_word(venue, api, app, code, instance):
    assert (await venue.guest().connect(code=code, instance=instance)).keys() < {"end", "retry_after"}
    assert not await app.db.rows("SELECT id FROM players")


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


async def test_those_in_an_instance_can_start_a_board_for_its_channel(venue, api, app):
    first, second = venue.guest(), venue.guest()
    for guest in (first, second):
        await guest.connect(code="code-of-1", instance=INSTANCE)
        assert (await guest.open("Play together"))["scene"]["title"].startswith("Together")
    await second.until(lambda: second.seats == [{"name": "ann"}])
    assert first.scene["board"] == second.scene["board"]
    assert (await app.db.row("SELECT player_id FROM games WHERE id = $1", (first.scene["board"][0],)))[0] == 5


async def test_an_activity_opens_at_the_channels_board_unless_asked_from_a_board_of_ones_own(venue, api):
    async def title():
        guest = venue.guest()
        await guest.connect(code="code-of-1", instance=INSTANCE)
        return guest.scene["title"]

    await venue.door.do(ALICE, Deal(DealRequest(deal=2)))
    assert await title() == "Bastion · deal 2"
    game = (await venue.door.do(BOB, StartTogether("en", 5, deal=1))).id
    assert (await title()).startswith("Together")  # as when joining a friend
    await venue.seat_secret(ALICE, game)
    assert (await title()).startswith("Together")
    await venue.secret(deal=None)
    assert await title() == "Bastion · deal 2"
