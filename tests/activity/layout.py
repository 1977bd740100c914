"""Finding what a screen cuts off."""

from bastion.features.accounts.commands.account import ChangeSetting
from bastion.words import languages
from tests.activity.venue import ALICE

# Whatever is clipped, or reaches past the safe area.
CUT_OFF = """([left, right]) => {
    const all = document.querySelectorAll("header > *, #note p, #game button, .card, .spot, dialog[open]");
    return [...all].filter((each) => {
        const box = each.getBoundingClientRect();
        const isClipped = !each.matches("#saving, .spot, .card") && each.scrollWidth > each.clientWidth + 1;
        const isOutside = box.left < left - 0.5 || box.right > innerWidth - right + 0.5
            || box.top < -0.5 || box.bottom > innerHeight + 0.5;
        return box.width && (isClipped || isOutside);
    }).map((each) => each.id || each.textContent);
}"""


async def assert_nothing_is_cut_off_in_any_language(venue, window):
    for code in reversed(languages()):
        await venue.door.do(ALICE, ChangeSetting("language", code))
        await window.page.locator(f"html[lang={code}]").wait_for()
        assert not await window.page.evaluate(CUT_OFF, [0, 0]), code
