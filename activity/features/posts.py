"""Compare, on a finished Mini."""

from asyncio import to_thread

from activity.features.base import Asking, TableFeature
from activity.parts import Json, panel, picture
from bastion.core.commands.time import Today
from bastion.features.results.commands import Compare
from bastion.features.results.views import Comparison
from bastion.words.posts import comparison_lines, comparison_summary, comparison_title
from renderer.as_preferred import theme_named
from renderer.comparison import draw_comparison


async def _compare(asking: Asking) -> Json:
    compared: Comparison = await asking.ask(Compare(await asking.day() or await asking.ask(Today())))
    shown = panel(comparison_title(compared), comparison_summary(compared))
    if not compared.players:
        return shown
    theme = theme_named(compared.preferences.cards)
    drawn = await to_thread(draw_comparison, compared.steps, compared.players, theme)
    return shown | {"picture": picture(drawn, " ".join(comparison_lines(compared)))}


FEATURE = TableFeature(panels={"compare": _compare})
