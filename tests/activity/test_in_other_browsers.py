"""The main jobs in Firefox and WebKit, through Selenium. One browser serves all of its tests."""

import asyncio
import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from bastion.features.puzzles.commands import OpenMini
from tests.activity.solving import in_hand
from tests.activity.venue import ALICE, winning_moves
from tests.support.browsing import AT_REST, PILES, POINTS

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="session")]


def program(*names, package):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {names[0]}, from {package}")


def firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox", package="Debian's firefox-esr")
    for argument in ("-headless", "--width=500", "--height=900"):
        options.add_argument(argument)
    geckodriver = program("geckodriver", package="conda-forge's geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(geckodriver))


def webkit(stack):
    driver = program("WebKitWebDriver", package="Debian's webkit2gtk-driver")
    # WebKit has no headless mode, so it gets a display of its own.
    command = [program("Xvfb", package="Debian's xvfb"), "-displayfd", "1", "-screen", "0", "1280x1000x24"]
    display = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(display.terminate)
    environment = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr").glob("lib*/**/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


class Page:
    """Selenium blocks, and the table is served by this loop, so each call runs in a thread."""

    def __init__(self, driver):
        self.driver = driver

    async def run(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return await asyncio.to_thread(self.driver.execute_script, script, *arguments)

    async def until(self, function, *arguments):
        script, wait = f"return !!({function})(...arguments)", WebDriverWait(self.driver, 45, 0.02)
        await asyncio.to_thread(wait.until, lambda driver: driver.execute_script(script, *arguments))

    async def visit(self, url):
        await asyncio.to_thread(self.driver.get, url)
        await self.until(AT_REST)

    async def sees(self, text, where="note"):
        await self.until("(id, text) => document.getElementById(id).textContent.includes(text)", where, text)

    async def drag(self, card, place):
        start, end = await self.run(POINTS, [str(card), str(place)])
        actions = ActionBuilder(self.driver, duration=0)
        mouse = actions.pointer_action
        mouse.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
        await asyncio.to_thread(actions.perform)


@pytest.fixture(scope="module", params=[firefox, webkit])
def page(request):
    with ExitStack() as stack:
        driver = stack.enter_context(request.param(stack))
        driver.command_executor.client_config.timeout = 60
        yield Page(driver)


async def test_a_win_by_dragging_through_a_lost_connection(venue, page):
    await page.visit(await venue.link())
    first, *rest = winning_moves(1)
    venue.relay.cut()
    await page.sees("Reconnecting", "link")
    await page.drag(*first)
    await page.sees("may not be saved", "link")
    await venue.restart()
    venue.relay.mend()
    await page.sees("Your last move is saved.")
    for move in rest:
        await page.until(AT_REST)
        await page.drag(*move)
    await page.sees(f"You won in {len(rest) + 1} moves!")
    await page.until("() => document.querySelector('#celebration .card')")
    assert len((await page.run(PILES))["home"]) == 52 and (await venue.board()).position.is_won


async def test_a_mini(venue, app, page):
    await page.visit(await venue.link(ALICE, OpenMini(skips_warm_up=True)))
    await page.until("() => document.querySelectorAll('.figure').length === 12")
    while not (await venue.board()).position.is_won:
        puzzle, position = await in_hand(venue, app)
        await page.drag(*puzzle.right_move(position))
        await page.until(AT_REST)
        assert (await venue.board()).position != position
    await page.sees("Solved")
