"""`bastion check --channel`, against the loopback Discord."""

import ast
import asyncio
import os
import re
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import discord
import pytest

import cogs
from bastion.words import languages
from bot.checklist import Checklist
from bot.problems import BadInput
from bot.rehearsal import sending, steps, tour
from bot.rehearsal.samples import Sample
from bot.settings import load_settings
from cogs.kit.screen import Screen, Upload, button
from tests.support.loopback import BotProcess, Refuse, Reset, Server, until
from tests.support.loopback.payloads import blank_message, controls

TOKEN = "MTAwMA.fake.token"
BUILDERS = ("Screen", "panel")
CHANNEL = Server(0).channel_id
PICTURE = Screen(title="Board", picture=Upload(b"PNG", "board.png", "Cards"))
SAMPLES = [
    Sample(
        "/help", "Help @everyone", rows=Screen(rows=[[button("Delete", "delete:1")]]).view().to_components()
    ),
    Sample("/play", embeds=[PICTURE.embeds()[0].to_dict()], files=[PICTURE.picture]),
    Sample("/stats", "Record"),
]


@pytest.fixture
def channels(loopback, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"{loopback.url}/api/v10")
    monkeypatch.setattr(sending, "SECONDS_A_MESSAGE", 0.001)
    yield loopback.rest.channels
    assert not loopback.rest.unknown


@pytest.fixture
def rehearse(channels, capsys):
    """Send a few samples in two languages. Return the lines of FIX, once sure that nothing is left."""

    async def run(*, leaves_nothing=True):
        checklist, samples = Checklist(), {"en": SAMPLES, "de": SAMPLES}
        try:
            may_thread = await steps.look_at_channel(TOKEN, CHANNEL, checklist)
            await steps.perform(TOKEN, CHANNEL, samples, checklist, may_thread=may_thread)
        finally:
            assert leaves_nothing == (not channels.posts[Server(0)] and not channels.threads)
        run.lines = capsys.readouterr().out.splitlines()
        fixes = [line for line in run.lines if not line.startswith("ok ")]
        assert checklist.has_passed == (not fixes) and all(line.startswith("FIX ") for line in fixes)
        return fixes

    return run


async def test_nothing_sent_can_be_clicked_or_pings_and_other_messages_stay(rehearse, channels):
    sent = []
    channels.is_invalid = sent.append
    channels.posts[Server(0)].append(post := blank_message("1", Server(0)))
    assert await rehearse(leaves_nothing=False) == []
    assert "sent and read back 6 of 6" in rehearse.lines[-2]
    assert [control["disabled"] for message in sent for control in controls(message)] == [True, True]
    assert all(message["allowed_mentions"] == {"parse": []} for message in sent)
    assert channels.posts[Server(0)] == [post] and not channels.threads


@pytest.mark.parametrize(
    ("permission", "named", "then"),
    [
        ("send_messages", "Send Messages", "403, code 50013"),
        ("attach_files", "Attach Files", "403, code 50013"),
        ("embed_links", "Embed Links", "lost its embed"),
        ("read_message_history", "Read Message History", "not in the channel's history"),
        ("create_public_threads", "Create Public Threads", "read back 3 of 3"),
        ("manage_threads", "Manage Threads", "read back 3 of 3"),
    ],
)
async def test_a_missing_permission_is_named(rehearse, channels, permission, named, then):
    setattr(channels.permissions, permission, False)
    assert named in (await rehearse())[0] and then in rehearse.lines[-2]


async def test_a_refused_screen_is_named_with_discords_error_and_the_rest_go_on(rehearse, channels):
    channels.is_invalid = lambda message: "Help" in (message["content"] or "")
    assert sorted(await rehearse()) == [
        f"FIX Screen:   /help, in {language}: Discord answered 400, code 50035: Invalid Form Body."
        for language in ("de", "en")
    ]
    assert "read back 4 of 6" in rehearse.lines[-2]


@pytest.mark.parametrize(
    ("fault", "fixes"),
    [
        (Refuse(route=f"POST .*/{CHANNEL}/messages$", status=503, taken=True), 0),
        (Reset(route=f"POST .*/{CHANNEL}/messages$", taken=True), 0),
        (Refuse(route="POST .*/threads", status=503, taken=True), 1),
        (Refuse(route="POST .*/threads", status=403, code=50013), 1),
        (Refuse(route="PATCH", status=403, code=50013), 1),
        (Refuse(route="DELETE", status=503, times=2), 0),
        (Refuse(route="DELETE", status=429), 0),
    ],
)
async def test_trouble_on_the_way_leaves_nothing_behind(rehearse, loopback, fault, fixes):
    loopback.inject(fault)
    assert len(await rehearse()) == fixes and not fault.times


async def test_what_cannot_be_deleted_is_listed(rehearse, loopback, channels):
    loopback.inject(Refuse(route=r"DELETE .*/channels/\d+$", status=403, code=50013))
    (line,) = await rehearse(leaves_nothing=False)
    assert f"by hand: thread {next(iter(channels.threads))}" in line


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_stops_it_and_it_cleans_up(rehearse, channels, number):
    channels.is_invalid = lambda message: "Help" in (message["content"] or "") and signal.raise_signal(number)
    with pytest.raises(SystemExit, match="130"):
        await rehearse()
    assert channels.posts_asked_for < 3 + 2 * len(SAMPLES)


def test_a_channel_is_read_as_discord_copies_it():
    for text in ("123", " <#123>", "#123", "https://ptb.discord.com/channels/9/123/"):
        assert steps.read_channel_id(text) == 123
    for text in ("#general", "", "9" * 30):
        with pytest.raises(BadInput, match="Copy Link"):
            steps.read_channel_id(text)


@pytest.mark.process
async def test_an_unknown_channel_is_told_at_once(piped):
    code, lines = await piped("check", "--channel", "5", DISCORD_TOKEN=TOKEN)
    assert code == 1 and lines[-1].startswith("FIX Channel:  Discord answered 404, code 10003")


@pytest.mark.process
async def test_ctrl_c_while_drawing_leaves_no_scratch_database_or_worker(loopback, folder):
    arguments = [loopback.url, "0", "bastion", "check", "--channel", str(CHANNEL)]
    check = await BotProcess.start(arguments, folder, {"DISCORD_TOKEN": TOKEN, "TMPDIR": str(folder)})
    loopback.bots.append(check)
    await until(check.workers)
    assert list(folder.glob("bastion-rehearsal-*/*.sqlite3"))
    os.killpg(check.pid, signal.SIGINT)  # as a terminal does
    assert await check.ended() == 130 and "Traceback" not in check.log, check.log
    assert not list(folder.iterdir())


def functions_that_build_a_screen():
    """A note of words alone is one kind of message, whoever writes it."""
    for path in Path(cogs.__file__).parent.rglob("*.py"):
        for function in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
                for call in ast.walk(function):
                    is_screen = isinstance(call, ast.Call) and getattr(call.func, "id", "") in BUILDERS
                    if is_screen and (
                        call.args or {each.arg for each in call.keywords} - {"content", "private"}
                    ):
                        yield str(path), function.name


@pytest.mark.slow
async def test_the_tour_reaches_every_screen(folder, monkeypatch):
    """If this fails for a new screen, give it a scene in bot/rehearsal/scenes.py."""
    built, build = [], Screen.__init__

    def note(screen, **parts):
        build(screen, **parts)
        callers = sys._getframe(1).f_code, sys._getframe(2).f_code
        built.extend((screen, (code.co_filename, code.co_name)) for code in callers)

    def words(*texts):
        return "".join(
            filter(str.isalpha, re.sub(r"<[^>]*>|/\w+", "", "".join(each or "" for each in texts)))
        )

    monkeypatch.setattr(Screen, "__init__", note)
    by_language = await asyncio.create_task(tour.take_tour(folder, ["en", "ru"], load_settings({})))
    for samples in by_language.values():
        kept = {
            words(
                each.content, *(embed.get(part) for embed in each.embeds for part in ("title", "description"))
            )
            for each in samples
        }
        reached = {
            place for screen, place in built if words(screen.content, screen.title, screen.text) in kept
        }
        missed = sorted(set(functions_that_build_a_screen()) - reached)
        assert not missed, "\n".join(f"{file}: {function}" for file, function in missed)
    assert not [each for each in by_language["en"] if re.search("[а-я]{5}|know that button", each.content)]


@pytest.mark.process
@pytest.mark.slow
async def test_the_whole_rehearsal_passes_beside_a_running_bot(loopback, folder):
    bot, channels = await loopback.start_bot(folder / "live.db"), loopback.rest.channels
    await loopback.slash(7, "play", deal=2)
    board = await loopback.slash(7, "move", moves="8h to 9")
    channels.limit = 5, 5
    check = await BotProcess.start(
        [loopback.url, "0", "bastion", "check", "--channel", str(CHANNEL)],
        folder,
        {"DISCORD_TOKEN": TOKEN, "BASTION_DATABASE": "live.db"},
    )
    loopback.bots.append(check)
    await until(lambda: check.exit_code is not None, 900)
    assert await check.ended() == 0, check.log
    sent = int(re.search(r"read back (\d+) of \1\n", check.log)[1])
    assert sent > 60 * len(languages()) and not channels.times_limited
    assert not channels.posts[Server(0)] and not channels.threads and not loopback.rest.unknown
    assert loopback.gateway.identifies == [1] and "ERROR" not in bot.log
    assert (await loopback.slash(7, "board")).text == board.text
    with closing(sqlite3.connect(folder / "live.db")) as database:
        assert database.execute("SELECT id FROM players").fetchall() == [(7,)]
