"""How each race stands."""

from datetime import UTC, date, datetime

from bastion.features.races.views import Race, Racer, RaceResult
from data import races
from data.database import Session
from data.races import StoredRace

MOST_RACERS = 10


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
        race.server_id,
        race.language,
        racers,
        closes_at=race.closes_at,
        is_full=len(everyone) >= MOST_RACERS,
        is_open=race.closes_at is None or now < race.closes_at,
        changes_at=min(
            (at for at in (race.closes_at, *(racer.ends_at for racer in everyone)) if at and at > now),
            default=None,
        ),
        is_running=any(racer.ends_at > now for racer in everyone),
    )


async def result_for(db: Session, player_id: int, race_id: int, now: int) -> RaceResult:
    stored = await races.get(db, race_id)
    return RaceResult(
        await standings(db, stored, now) if stored else None, await races.best(db, player_id, race_id)
    )


def mark_of(race: StoredRace) -> tuple[str, date]:
    """Return the subject and day of the mark that stops a deleted racer from joining again."""
    return f"race {race.id}", datetime.fromtimestamp(race.closes_at or 0, UTC).date()
