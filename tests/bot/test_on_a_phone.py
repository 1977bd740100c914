"""Every row of buttons, laid out by the demo's page at 390 px."""

import pytest

from tests.bot.browser import PHONE, open_tab
from tests.bot.test_demo import demo_process, needs_chromium, needs_process_groups
from tests.words.tour import set_locale, take_tour

# Fills a row of the newest message with each set of labels, and gives those that took a second line.
WRAPPED = """async (message, rows) => {
  const row = message.querySelector(".component-row"), model = row.querySelector(".component-button");
  const wrapped = [];
  for (const labels of rows) {
    row.replaceChildren(...labels.map(textContent => Object.assign(model.cloneNode(), {textContent})));
    row.getBoundingClientRect();
    await document.fonts.ready;
    if (row.offsetHeight > 40) wrapped.push(labels);
  }
  return wrapped;
}"""
TOO_LONG = [["Weiter", "Weiter", "Weiter", "Weiter", "Weiter"]]


@pytest.mark.browser
@needs_chromium
@needs_process_groups
@pytest.mark.parametrize("locale", ["de", "es-ES", "fr", "pt-BR", "ru"])
async def test_no_row_of_buttons_wraps(world, folder, monkeypatch, locale):
    set_locale(monkeypatch, locale)
    world.env.backend.edit_guild(world.channel.guild.id, {"preferred_locale": locale})
    rows = sorted({tuple(row) for sight in await take_tour(world) for row in sight.rows})
    async with demo_process() as url, open_tab(url, PHONE) as tab:
        await tab.type("/play", "0 moves")
        assert await tab.newest.evaluate(WRAPPED, [*map(list, rows), *TOO_LONG]) == TOO_LONG
