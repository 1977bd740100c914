"""What puzzles register with the core."""

from bastion.core.context import Context
from bastion.core.feature import Feature
from bastion.features.puzzles import mini, ratings
from bastion.features.puzzles.mini import MINI, PAST_MINI
from bastion.features.puzzles.numbered import PUZZLE
from bastion.features.puzzles.warm_up import WARM_UP
from bastion.services.registry import services
from data import puzzles


async def _prepare_minis(context: Context) -> None:
    services(context).puzzle_stock.prepare_minis(context.today)


PUZZLES = Feature(
    export=puzzles.EXPORT,
    listeners=[ratings.on_event, mini.on_event],
    modes=[PUZZLE, MINI, PAST_MINI, WARM_UP],
    hourly=[_prepare_minis],
)
