"""The daily deal at the table."""

from activity.features.base import Asking, TableFeature
from activity.features.practice import DealButtons
from bastion.features.daily.commands import OpenDaily
from bastion.features.daily.views import AboutDaily
from bastion.words import _
from bastion.words.scores import score_words


class DailyButtons(DealButtons[AboutDaily]):
    def welcome(self, about: AboutDaily) -> str:
        if about.ends_at is None:
            return super().welcome(about)
        return (
            _("Your best: {score}.", score=score_words(about.best)) if about.best else _("Fewest moves wins.")
        )


async def _open(asking: Asking) -> OpenDaily:
    return OpenDaily(await asking.day())


FEATURE = TableFeature(
    boards={AboutDaily: DailyButtons()},
    commands={"daily": _open},
)
