import re

import pytest

from bot.demo.page import open_page
from bot.demo.server import open_server
from tests.bot.browser import PHONE, needs_chromium, open_tab
from tests.world import START


@pytest.mark.browser
@needs_chromium
async def test_after_a_skip_a_race_lasts_minutes(database):
    async with (
        open_server(database, START) as server,
        open_page(server) as page,
        open_tab(page.preview.url, PHONE) as tab,
    ):
        await tab.type("/skip", "It is now")
        await tab.type("/race", "Join")
        await tab.click("Join")
        await tab.sees(re.compile("Time is up in [23] minutes"))
