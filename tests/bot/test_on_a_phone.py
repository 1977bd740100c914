"""Every screen in chat, laid out by the demo's page on a phone."""

import asyncio
import re
from dataclasses import replace

import pytest

from bastion.words import in_context, language_for, speaking
from bot.rehearsal import tour as rehearsal
from bot.settings import load_settings
from tests.bot.browser import needs_chromium
from tests.bot.heights import as_it_stands, measure
from tests.words.tour import set_locale, take_tour
from tests.world import open_world

TALLEST = 700
NARROW_PHONE = 360
_ON_PRIVACY_TEXTS = {"export", "privacy"}

pytestmark = [pytest.mark.browser, needs_chromium]


def ids_on(message):
    return {each.get("custom_id") for row in message.components for each in row["components"]}


def may_be_tall(message):
    is_a_text_board = not message.attachments and len(re.findall("[♣♦♥♠]", str(message.embeds))) > 20
    return is_a_text_board or ids_on(message) & _ON_PRIVACY_TEXTS


async def assert_they_fit(world, messages):
    layouts = await measure(world, messages)
    too_tall = [
        (layout.height, message.content or message.embeds[0].get("description"))
        for message, layout in zip(messages, layouts, strict=True)
        if layout.height > TALLEST and not may_be_tall(message)
    ]
    wrapped = {tuple(row) for layout in layouts for row in layout.wrapped}
    assert not (too_tall or wrapped), "\n".join(map(str, [*too_tall, *wrapped]))


@pytest.mark.parametrize("locale", ["en-US", "de", "es-ES", "fr", "pt-BR", "ru"])
async def test_every_screen_of_the_tour_fits_a_phone(world, monkeypatch, locale):
    set_locale(monkeypatch, locale)
    world.env.backend.edit_guild(world.channel.guild.id, {"preferred_locale": locale})
    sights = list({str((sight.texts, sight.rows)): sight for sight in await take_tour(world)}.values())
    await assert_they_fit(world, [sight.message for sight in sights])

    with speaking(language_for(locale)):
        cancel = in_context("button", "Cancel")
    by_row = {tuple(row): sight.message for sight in sights for row in sight.rows if cancel in row}
    narrow = await measure(world, list(by_row.values()), width=NARROW_PHONE)
    assert by_row and [row for layout in narrow for row in layout.wrapped if cancel in row] == []


async def test_every_kind_of_screen_fits_a_phone_in_the_longest_languages(folder, database):
    """The tour has the crowded states, but only the rehearsal is known to miss no kind of screen."""
    by_language = await asyncio.create_task(rehearsal.take_tour(folder, ["de", "ru"], load_settings({})))
    async with open_world(database) as world:
        backend, private = world.env.backend, as_it_stands(await world.alice.slash("settings"))

        link_commands = world.bot.kit.replies.link_commands  # a command's id differs from bot to bot

        def attach(file):
            return backend.cdn.store_attachment(backend.snowflake(), 0, file.name, file.content, None)

        messages = [
            replace(
                private,
                content=link_commands(re.sub(r"<(/\w+):\d+>", r"\1", sample.content)),
                embeds=sample.embeds,
                components=sample.rows,
                attachments=list(map(attach, sample.files)),
            )
            for samples in by_language.values()
            for sample in samples
        ]
        await assert_they_fit(world, messages)


async def test_the_measure_sees_a_tall_message_and_a_row_that_wraps(world):
    board = as_it_stands(await world.alice.slash("play", deal=1))
    worse = as_it_stands(await world.alice.slash("board"))
    worse.content = "\n".join("line" for _ in range(10))
    for button in worse.components[0]["components"]:
        button["label"] = "Weiter"
    fits, overflows = await measure(world, [board, worse])
    assert 500 < fits.height <= TALLEST < overflows.height
    assert (fits.wrapped, overflows.wrapped) == ([], [["Weiter"] * 5])
