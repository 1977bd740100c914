"""Measuring messages as the demo's page lays them out on a phone."""

from copy import deepcopy
from dataclasses import replace
from types import SimpleNamespace
from typing import NamedTuple

from bot.demo.page import open_page
from tests.bot.browser import PHONE, open_tab

_A_PAGE = 25  # the page holds 50 messages, and a line of chat goes before each of ours
_LAY_OUT = """async message => {
  await document.fonts.ready;
  await Promise.all([...message.querySelectorAll("img")].map(picture => picture.decode().catch(() => {})));
  const wraps = row => new Set([...row.children].map(each => each.offsetTop)).size > 1;
  return [
    Math.round(message.getBoundingClientRect().height),
    [...message.querySelectorAll(".component-row")].filter(wraps).map(row => row.innerText.split("\\n")),
    [...message.querySelectorAll("img.embed-image")].filter(picture => picture.naturalWidth).length,
  ];
}"""


class Layout(NamedTuple):
    height: int  # in px, with the bot's name above and any "Only you can see this" below
    wrapped: list[list[str]]  # the labels of each row of buttons that took a second line


def as_it_stands(shown):
    """Copy a message, so that it can be measured after later edits."""
    return deepcopy(shown.stored)


async def measure(world, messages, *, width=PHONE["width"], pictures=None):
    """Return a Layout for each copy from `as_it_stands`. Given a folder, also save a picture of each."""
    channel, layouts = world.channel.guild.create_text_channel("measured"), []
    stage = SimpleNamespace(env=world.env, channel=channel, alice=world.alice.actor, bob=world.bob.actor)
    viewport = {"width": width, "height": 1400 if pictures else PHONE["height"]}
    async with open_page(stage) as page, open_tab(page.preview.url, viewport) as tab:
        for first in range(0, len(messages), _A_PAGE):
            copies = [_post(world, channel, each) for each in messages[first : first + _A_PAGE]]
            await page._move_to(channel)  # to its newest messages
            for copy in copies:
                element = tab.page.locator(f'.channel-message[data-message-id="{copy.id}"]')
                await element.wait_for()
                await tab.settle()
                height, wrapped, drawn = await element.evaluate(_LAY_OUT)
                assert drawn == sum("image" in embed for embed in copy.embeds), "a picture did not load"
                if pictures:
                    await element.screenshot(path=pictures / f"{len(layouts):03}.png")
                layouts.append(Layout(height, wrapped))
    return layouts


def _post(world, channel, message):
    """Show Alice the message. Her line of chat before it keeps the page from joining it to the last."""
    backend, alice = world.env.backend, world.alice.id
    chat = backend.create_message(channel.id, alice, "·", broadcast=False)
    metadata = message.interaction_metadata and deepcopy(message.interaction_metadata)
    if metadata:
        metadata["user"]["id"] = str(alice)
    copy = replace(
        message,
        id=backend.snowflake(),
        channel_id=channel.id,
        timestamp=chat.timestamp,
        interaction_metadata=metadata,
    )
    return backend.commit_message(copy, broadcast=False)
