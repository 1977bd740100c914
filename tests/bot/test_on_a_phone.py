"""Every screen of the tour, laid out by the demo's page on a phone, in each language."""

import pytest

from bastion.words import in_context, language_for, speaking
from tests.bot.browser import needs_chromium
from tests.bot.heights import as_it_stands, measure
from tests.words.tour import set_locale, take_tour

TALLEST = 700
NARROW_PHONE = 360
_ON_PRIVACY_TEXTS = {"export", "privacy"}

pytestmark = [pytest.mark.browser, needs_chromium]


def ids_on(message):
    return {each.get("custom_id") for row in message.components for each in row["components"]}


@pytest.mark.parametrize("locale", ["en-US", "de", "es-ES", "fr", "pt-BR", "ru"])
async def test_every_screen_fits_a_phone(world, monkeypatch, locale):
    set_locale(monkeypatch, locale)
    world.env.backend.edit_guild(world.channel.guild.id, {"preferred_locale": locale})
    sights = list({str((sight.texts, sight.rows)): sight for sight in await take_tour(world)}.values())
    layouts = await measure(world, [sight.message for sight in sights])
    too_tall = [
        (layout.height, sight.texts[0])
        for sight, layout in zip(sights, layouts, strict=True)
        if layout.height > TALLEST and not (sight.has_text_board or ids_on(sight.message) & _ON_PRIVACY_TEXTS)
    ]
    assert (too_tall, {tuple(row) for layout in layouts for row in layout.wrapped}) == ([], set())

    with speaking(language_for(locale)):
        cancel = in_context("button", "Cancel")
    by_row = {tuple(row): sight.message for sight in sights for row in sight.rows if cancel in row}
    narrow = await measure(world, list(by_row.values()), width=NARROW_PHONE)
    assert by_row and [row for layout in narrow for row in layout.wrapped if cancel in row] == []


async def test_the_measure_sees_a_tall_message_and_a_row_that_wraps(world):
    board = as_it_stands(await world.alice.slash("play", deal=1))
    worse = as_it_stands(await world.alice.slash("board"))
    worse.content = "\n".join("line" for _ in range(10))
    for button in worse.components[0]["components"]:
        button["label"] = "Weiter"
    fits, overflows = await measure(world, [board, worse])
    assert 500 < fits.height <= TALLEST < overflows.height
    assert (fits.wrapped, overflows.wrapped) == ([], [["Weiter"] * 5])
