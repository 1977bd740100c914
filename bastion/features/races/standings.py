"""How each race stands, and when its message is out of date."""

from bastion.core.changes import Change
from bastion.core.events import Event, PlayerDeleted, PlayerHidden, PlayerLeft, ServerLeft, SettingChanged
from bastion.features.puzzles.judging import Memo
from bastion.features.puzzles.numbered import puzzle_slot
from bastion.features.races.events import RaceChanged, RacerProgressed
from bastion.features.races.views import Race, Racer
from data import games, puzzles, races
from data.database import Session
from data.races import StoredRace

MOST_RACERS = 10


async def on_event(change: Change, event: Event) -> None:
    db = change.db
    match event:
        case RacerProgressed(player_id, race_id, ends_at, reached, solved, misses):
            if race := await races.get(db, race_id):
                await races.save_racer(db, race_id, player_id, ends_at, solved, misses)
                await _spend_first_tries(db, player_id, [*map(int, race.numbers.split()[: reached + 1])])
                await races.outdate(db, race_id)
                await change.publish(RaceChanged())
        case (
            PlayerHidden(player_id)
            | PlayerLeft(player_id)
            | PlayerDeleted(player_id)
            | SettingChanged(player_id, "rankings")
        ):
            if await races.outdate_for_player(db, player_id):
                await change.publish(RaceChanged())
        case ServerLeft(server_id):
            await races.forget_server(db, server_id)


async def _spend_first_tries(db: Session, player_id: int, met: list[int]) -> None:
    """A puzzle that is met in a race is unrated from then on, even one that was open already."""
    for number in met:
        await puzzles.meet(db, player_id, number, is_rated=False)
    if (waiting := await puzzles.pending(db, player_id)) and waiting in met:
        await puzzles.cancel_pending(db, player_id)
        # While it was pending it had no miss and no hint, so its memo loses nothing else.
        await games.set_memo(db, player_id, puzzle_slot(waiting), Memo(number=waiting).write())


async def standings(db: Session, race: StoredRace, now: int) -> Race:
    everyone = await races.racers(db, race)
    named = [racer for racer in everyone if racer.may_be_named]
    scores = [(racer.solved, racer.misses) for racer in named]
    racers = [
        Racer(
            scores.index(score) + 1, racer.player_id, *score, is_running=racer.ends_at > now, name=racer.name
        )
        for racer, score in zip(named, scores, strict=True)
    ]
    return Race(
        race.id,
        race.channel_id,
        race.message_id,
        race.language,
        racers,
        closes_at=race.closes_at,
        is_full=len(everyone) >= MOST_RACERS,
        is_open=race.closes_at is None or now < race.closes_at,
        is_running=any(racer.ends_at > now for racer in everyone),
    )
