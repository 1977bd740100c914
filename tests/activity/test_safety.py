"""Links, sessions, limits and bad input."""

import asyncio
import json
import logging
from datetime import timedelta
from pathlib import Path

import aiohttp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from activity import connections, limits
from activity.messages import PageAction
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.mode import DealRequest
from tests.activity.venue import ALICE, BOB
from tests.support.sitters import Gone

pytestmark = pytest.mark.asyncio(loop_scope="session")

NO_SEAT = {"end": "This link has been used or has expired. Type /table in Discord for a new one."}


async def test_a_link_works_once_and_soon_and_every_bad_one_gets_the_same_words(venue, clock):
    secret, late = await venue.secret(), await venue.secret()
    assert await venue.guest().connect(session=secret) == NO_SEAT
    answers = await asyncio.gather(*(venue.guest().connect(link=secret) for _ in range(4)))
    (welcome,) = [answer for answer in answers if answer != NO_SEAT]
    clock.now += timedelta(minutes=10)
    for link in (secret, late, welcome["session"], "", "forged", "\x00", "é" * 300):
        assert await venue.guest().connect(link=link) == NO_SEAT


async def test_a_session_outlives_a_restart_and_then_expires(venue, clock):
    guest = await venue.sit()
    await venue.restart()
    clock.now += timedelta(hours=23)
    assert "scene" in await guest.connect()
    clock.now += timedelta(hours=1)
    assert await guest.on_event() == NO_SEAT
    assert await guest.connect() == NO_SEAT


async def test_deleting_ends_every_session_and_nothing_comes_back(venue, app, monkeypatch):
    monkeypatch.setattr(connections, "SECONDS_BETWEEN_POLLS", 60)
    await venue.restart()
    guest, unused = await venue.sit(), await venue.secret(deal=None)
    app.changes.watchers.clear()  # as when another process deletes
    await venue.door.do(ALICE, DeleteData())
    assert await guest.do("deal") == NO_SEAT
    assert not await app.db.rows("SELECT id FROM players")
    await venue.door.do(ALICE, Deal(DealRequest(deal=2)))
    assert await guest.connect() == await guest.connect(link=unused) == NO_SEAT


async def test_a_session_reaches_only_its_own_games(venue):
    alice, bob = await venue.sit(ALICE), await venue.sit(BOB, deal=2)
    theirs = alice.scene["board"]
    for action in (
        {"do": "move", "card": "9C", "to": "8"},
        {"do": "hint"},
        {"do": "new"},
        {"do": "review", "game": theirs[0]},
    ):
        answer = await bob.request(action, board=theirs)
        assert "someone else's game" in answer["refused"] and "scene" not in answer
    assert list((await venue.board(ALICE)).id) == theirs


async def test_secrets_reach_neither_the_database_nor_the_log(venue, database, caplog):
    caplog.set_level(logging.DEBUG)
    secret, guest = await venue.secret(), venue.guest()
    await guest.connect(link=secret)
    kept = b"".join(file.read_bytes() for file in Path(database).parent.glob("*.sqlite3*"))
    for each in (secret, guest.session):
        assert each.encode() not in kept and each not in caplog.text


async def test_only_the_tables_own_origin_may_open_a_socket(venue):
    for origin in (None, "null", "https://example.org", "http://127.0.0.1:1", f"{venue.address}.example.org"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await venue.http.ws_connect(f"{venue.address}/socket", origin=origin)


async def test_the_page_has_a_strict_policy_and_nothing_else_is_served(venue):
    async with venue.http.get(venue.address) as page:
        policy, text = page.headers["Content-Security-Policy"], await page.text()
    assert policy.startswith("default-src 'none'") and policy.endswith("frame-ancestors 'none'")
    assert "unsafe" not in policy and "://" not in text
    folder = text.split('/main.js"')[0].rpartition('"')[2]
    for path, status in (("main.js", 200), ("protocol.d.ts", 404), ("..%2fserver.py", 404), ("", 404)):
        async with venue.http.get(f"{venue.address}/{folder}/{path}") as answer:
            assert answer.status == status
    async with venue.http.post(venue.address, data=b"x") as answer:
        assert answer.status == 405


async def test_too_much_or_too_fast_is_cut_off_and_loses_nothing(venue, monkeypatch):
    monkeypatch.setattr(limits, "messages_of_a_player", lambda: limits.TokenBucket(at_once=6, a_second=0))
    guest = await venue.sit()
    with pytest.raises(Gone):
        await guest.do("type", text="x" * limits.LONGEST_MESSAGE)
    await guest.connect()
    answers = [await guest.do("menu") for _ in range(3)] + [await guest.move("9C", 8)]
    assert [answer.get("refused") for answer in answers] == [None] * 3 + ["That was too fast. Try it again."]
    with pytest.raises(Gone):
        await guest.on_event()
    assert (await venue.board()).moves == 0

    with pytest.raises(Gone):  # reconnecting brings no new allowance
        await guest.connect()
    assert "too fast" in (await (await venue.sit(deal=None)).move("9C", 8))["refused"]
    assert "refused" not in await (await venue.sit(BOB)).move("9C", 8)


async def test_a_players_oldest_table_makes_way(venue):
    oldest = await venue.sit()
    newer = [venue.guest() for _ in range(limits.MOST_TABLES_A_PLAYER)]
    for guest in newer:
        assert "scene" in await guest.connect(session=oldest.session)
    assert "too many tables" in (await oldest.on_event())["end"]


async def test_idle_connections_are_dropped_and_keep_nobody_out(venue, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ANONYMOUS", 5)
    seated = await venue.sit()
    idle = [await asyncio.open_connection("127.0.0.1", venue.port) for _ in range(8)]
    assert await idle[0][0].read() == b""
    assert "scene" in await venue.guest().connect(session=seated.session)
    monkeypatch.setattr(limits, "SECONDS_TO_SIGN_IN", 0.05)
    idle.append(await asyncio.open_connection("127.0.0.1", venue.port))
    idle[-1][1].write(b"GET / HTTP/1.1\r\nHost: slow")
    assert await idle[-1][0].read() == b""
    assert "refused" not in await seated.move("9C", 8)
    for _, writer in idle:
        writer.close()


async def test_tables_that_wait_for_the_solver_hold_up_no_other(venue, app, monkeypatch):
    async def never(*_):
        await asyncio.Event().wait()

    monkeypatch.setattr(limits, "SECONDS_IN_A_SLOT", 0.01)
    mover, *askers = [await venue.sit(ALICE._replace(id=n + 1)) for n in range(limits.SERVED_AT_ONCE + 1)]
    for asker in askers:
        await asker.move("9C", 7)
    monkeypatch.setattr(app.workers, "run", never)
    hints = [asyncio.create_task(asker.do("hint")) for asker in askers]
    assert "refused" not in await mover.move("9C", 8)
    assert "refused" not in await mover.do("undo")
    assert all(hint.cancel() for hint in hints)


_SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=30)
_ANYTHING = st.recursive(
    _SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=6
)
_NUMBERS = st.integers(0, 6) | st.integers(-1, 2**64)
_FIELDS = {
    "card": st.sampled_from(["9C", "8C", "TC", "AD", "2H", "JD"]),
    "to": st.sampled_from(["1", "7", "8", "10", "a", "home"]),
    "in_order": st.booleans(),
    "text": st.text(st.characters(), max_size=30) | st.sampled_from(["9c", "2", "yesterday", "\x00"]),
    "number": _NUMBERS,
    "game": _NUMBERS,
    "name": st.sampled_from(["cards", "language", "autoplay", "best", "__class__", ""]),
    "value": st.booleans() | st.text(max_size=5),
}
_KINDS = """move tap type undo redo restart show review retry close-review stop daily look leave
    menu choose settings set help share post-share standings compare
    mini-record puzzle-record deal-record together end-together
    journey journey-map chapter level skip-level rewind-to-par"""
_ACTIONS = st.fixed_dictionaries({"do": st.sampled_from(_KINDS.split())}, optional=_FIELDS)
_BROKEN = st.builds(
    lambda good, name, bad: good | {name: bad},
    _ACTIONS,
    st.sampled_from([*PageAction.model_fields]),
    _ANYTHING,
)


async def test_fuzzed_messages_are_answered_and_harm_no_game(venue, monkeypatch):
    """The fixture fails the test if anything is logged as an error."""
    monkeypatch.setattr(limits, "messages_of_a_player", lambda: limits.TokenBucket(10_000, 0))
    await venue.sit(BOB)
    bobs, guest, loop = await venue.board(BOB), await venue.sit(ALICE), asyncio.get_running_loop()

    async def send(message):
        if isinstance(message, dict) and "do" in message:
            message = {"action": message, "board": guest.scene["board"]}
        text = message if isinstance(message, str) and message.isprintable() else json.dumps(message)
        assert (await guest.send(text))["answer"]

    async def greet(hello):
        guest = venue.guest()
        await guest.open_socket()
        assert (await guest.send(json.dumps(hello))).keys() == {"end"}

    @settings(max_examples=200)
    @given(_ACTIONS | _BROKEN | _ANYTHING)
    def fuzz_requests(message):
        asyncio.run_coroutine_threadsafe(send(message), loop).result()

    @settings(max_examples=30)
    @given(st.dictionaries(st.sampled_from(["link", "session", "instance"]), _ANYTHING) | _ANYTHING)
    def fuzz_greetings(hello):
        asyncio.run_coroutine_threadsafe(greet(hello), loop).result()

    await asyncio.to_thread(fuzz_requests)
    await asyncio.to_thread(fuzz_greetings)
    assert await venue.board(BOB) == bobs
    assert (await guest.do("look"))["scene"]["board"] == list((await venue.board(ALICE)).id)
