"""A player's stars: reading them, and keeping the best."""

from bastion.core.changes import Change
from bastion.core.events import Event
from bastion.features.journey.events import LevelWon
from bastion.features.journey.stars import stars_for_steps
from bastion.features.journey.views import Progress
from bastion.features.puzzles.warm_up import WarmUpBoardWon
from data import journey
from data.database import Session


async def progress_of(db: Session, player_id: int) -> Progress:
    return Progress(await journey.stars_by_level(db, player_id))


async def on_event(change: Change, event: Event) -> None:
    match event:
        case LevelWon(player_id, number, stars):
            await journey.keep_best(change.db, player_id, number, stars)
        case WarmUpBoardWon(player_id, number, steps):
            await journey.keep_best(change.db, player_id, number, stars_for_steps(steps))
