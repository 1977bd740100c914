"""One trouble at a time, between the real discord.py and Discord."""

import asyncio
import inspect
import math
from functools import wraps

import pytest
from aiohttp import web

from tests.simulation import clock, old_posts
from tests.simulation.fake_discord import rate_limited
from tests.simulation.scene import open_scene
from tests.support.loopback.payloads import refuse

EDIT, SEND, OPEN_THREAD = "PATCH /channels", r"POST /channels/\d+/messages$", "POST .*/threads"


def simulated(test):
    @wraps(test)
    def run(**fixtures):
        clock.run(test(**fixtures))

    del run.__wrapped__  # or pytest would take it for a coroutine
    run.__signature__ = inspect.signature(test)
    return run


def answering(make_response, *, after_accepting=False):
    async def answer(_request, act):
        if after_accepting:
            act()
        return make_response()

    return answer


async def reset(request, _act):
    request.transport.abort()
    return web.Response(status=400)


def killing(scene, *, after_accepting=True):
    async def answer(_request, act):
        if after_accepting:
            act()
        await scene.process.kill()
        return web.Response(status=400)

    return answer


async def restart(scene, after):
    await scene.until(lambda: scene.process.bot is None)
    await asyncio.sleep(after)
    await scene.process.start()


def times_named(player_id, texts):
    return sum(str(player_id) in text for text in texts)


@pytest.mark.parametrize("route", [EDIT, "GET .*/members/"])
@simulated
async def test_work_resumes_after_a_global_limit_that_outlasts_a_timeout(database, route):
    async with open_scene(database) as scene:
        scene.when(route, answering(lambda: rate_limited(90, is_global=True)))
        await scene.finish(*scene.ids)
        await asyncio.sleep(200)
        assert all(str(each) in scene.post()["content"] for each in scene.ids)
        hit = next(at for at, each in scene.requests if each.startswith(route[:3]) and at > 36)
        assert not [each for at, each in scene.requests if hit + 1 < at < hit + 59]


@simulated
async def test_a_channel_and_its_thread_catch_up_after_a_spell_of_403(database):
    async with open_scene(database, players=13) as scene:
        leaver, *others = scene.ids
        await scene.finish(leaver)
        await asyncio.sleep(65)
        scene.when("/channels", answering(lambda: refuse(403, 50001)), times=math.inf, seconds=120)
        await scene.players.delete(scene.server, leaver)
        await scene.finish(others[0])
        await asyncio.sleep(125)
        await scene.finish(*others[1:])
        await asyncio.sleep(180)
        assert str(leaver) not in str([scene.post(), scene.thread()])
        assert str(others[0]) in scene.post()["content"]
        assert [times_named(each, scene.thread()) for each in others] == [1] * 12


@simulated
async def test_a_refused_token_falls_back_to_the_bots_own_edit(database):
    async with open_scene(database, servers=3) as scene:  # the third has no thread
        player, *_ = scene.ids
        await scene.finish(player)
        await scene.players.share(scene.server, player)
        (share,) = (each for each in scene.fake.public_messages() if "interaction_metadata" in each)
        assert str(player) in share["content"]
        scene.when("PATCH /webhooks", answering(lambda: refuse(401, 50027)), times=math.inf)
        await scene.players.delete(scene.server, player)
        await asyncio.sleep(5)
        assert str(player) not in share["content"]


@pytest.mark.parametrize("trouble", ["503", "kill"])
@simulated
async def test_a_thread_that_failed_to_open_is_opened_with_no_news_to_prompt_it(database, trouble):
    async with open_scene(database, is_set_up=False) as scene:
        is_killed = trouble == "kill"
        scene.when(
            OPEN_THREAD,
            killing(scene, after_accepting=False) if is_killed else answering(lambda: refuse(503, 0)),
        )
        await scene.players.set_up()
        if is_killed:
            await restart(scene, after=5)
        await asyncio.sleep(90)
        assert scene.post()["id"] in scene.fake.threads


@simulated
async def test_an_edit_that_met_a_reset_is_retried_on_time(database):
    async with open_scene(database, servers=3) as scene:
        player, *_ = scene.ids
        await scene.finish(player)
        await scene.players.share(scene.server, player)
        (share,) = (each for each in scene.fake.public_messages() if "interaction_metadata" in each)
        scene.when(f"PATCH .*/{share['id']}", reset)
        await scene.players.delete(scene.server, player)
        await asyncio.sleep(23)
        assert str(player) in share["content"]
        await asyncio.sleep(3)
        assert str(player) not in share["content"]


@pytest.mark.parametrize("after_accepting", [False, True])
@simulated
async def test_each_reminder_arrives_once_across_a_kill(database, after_accepting):
    async with open_scene(database, players=12) as scene:
        for player in scene.ids:
            await scene.finish(player)
            await scene.players.ask_for_a_reminder(scene.server, player)
        scene.when(f"POST /channels/{scene.ids[5]}/", killing(scene, after_accepting=after_accepting))
        await restart(scene, after=200)  # by when the nonces have lapsed
        await asyncio.sleep(120)
        assert [len(scene.fake.channels[str(each)]) for each in scene.ids] == [1] * 12


@simulated
async def test_those_who_finish_while_a_batch_is_in_doubt_each_appear_once(database):
    async with open_scene(database) as scene:
        scene.when(SEND, answering(lambda: refuse(503, 0), after_accepting=True))
        await scene.finish(scene.ids[0])
        await scene.until(scene.thread)
        await scene.finish(*scene.ids[1:])
        await asyncio.sleep(120)
        assert [times_named(each, scene.thread()) for each in scene.ids] == [1, 1, 1]


@simulated
async def test_a_batch_that_arrived_as_the_bot_died_is_not_doubled_and_a_deletion_reaches_it(database):
    async with open_scene(database) as scene:
        scene.when(SEND, killing(scene))
        await scene.finish(*scene.ids)
        await restart(scene, after=125)
        await asyncio.sleep(60)
        await scene.players.delete(scene.server, scene.ids[0])
        await asyncio.sleep(60)
        assert [times_named(each, scene.thread()) for each in scene.ids] == [0, 1, 1]


@simulated
async def test_a_share_that_arrived_as_the_bot_died_is_still_within_a_deletions_reach(database):
    async with open_scene(database, servers=3) as scene:
        player, *_ = scene.ids
        await scene.finish(player)
        scene.when("callback", killing(scene))
        await scene.players.share(scene.server, player)
        await restart(scene, after=600)
        (share,) = (each for each in scene.fake.public_messages() if "interaction_metadata" in each)
        assert str(player) in share["content"]
        await scene.players.delete(scene.server, player)
        await asyncio.sleep(5)
        assert str(player) not in share["content"]


@simulated
async def test_an_edit_that_lands_after_a_newer_one_is_overwritten(database):
    async def land_late(_request, act):
        await asyncio.sleep(100)
        return act()

    async with open_scene(database) as scene:
        scene.when(EDIT, land_late)
        await scene.finish(scene.ids[0])
        await asyncio.sleep(45)
        await scene.players.delete(scene.server, scene.ids[0])
        await asyncio.sleep(300)
        assert str(scene.ids[0]) not in scene.post()["content"]


@simulated
async def test_a_post_that_arrived_unheard_before_midnight_is_still_within_a_deletions_reach(database):
    async with open_scene(database, is_set_up=False) as scene:
        await scene.finish(scene.ids[0])
        scene.when(SEND, killing(scene))
        await scene.players.set_up()
        await restart(scene, after=900)
        await asyncio.sleep(60)
        assert str(scene.ids[0]) in scene.post()["content"]
        await scene.players.delete(scene.server, scene.ids[0])
        await asyncio.sleep(60)
        assert str(scene.ids[0]) not in scene.post()["content"]


@simulated
async def test_todays_post_goes_before_a_year_of_old_ones_which_follow_at_discords_pace(database):
    outcome = await old_posts.mend(database, servers=1, days=365, seconds=180, is_constant=False)
    assert outcome.seconds_until_today_is_right < 60 and outcome.old_posts_mended > 15


@simulated
async def test_constant_rate_limits_draw_few_invalid_requests(database):
    outcome = await old_posts.mend(database, servers=20, days=10, seconds=120, is_constant=True)
    assert outcome.seconds_until_today_is_right < 60 and 150 < outcome.invalid_requests <= 300 + 120


@simulated
async def test_no_second_of_a_morning_rush_passes_discords_limit(database):
    async with open_scene(database, servers=60) as scene:
        assert all(scene.post(server) for server in scene.fake.servers)
        times = [at for at, _ in scene.requests]
        assert 25 < max(sum(start <= each <= start + 1 for each in times) for start in times) <= 50
