"""Who is ranked on each challenge, and when its message is out of date."""

from bastion.core.changes import Change
from bastion.core.events import Event, PlayerDeleted, PlayerHidden, PlayerLeft, ServerLeft, SettingChanged
from bastion.features.challenges.events import ChallengeChanged
from bastion.features.challenges.views import Challenge
from bastion.features.practice.events import DealWon
from bastion.features.rankings.views import PAGE_SIZE, Ranking, Standing
from data import challenges
from data.challenges import StoredChallenge
from data.database import Session


async def on_event(change: Change, event: Event) -> None:
    match event:
        case DealWon(player_id, variant, deal, moves, aided, entering):
            for challenge_id in await challenges.keep_best_win(
                change.db, player_id, variant, deal, moves, aided, entering
            ):
                await challenges.set_outdated(change.db, challenge_id, True)
                await change.publish(ChallengeChanged())
        case (
            PlayerHidden(player_id)
            | PlayerLeft(player_id)
            | PlayerDeleted(player_id)
            | SettingChanged(player_id, "rankings")
        ):
            if await challenges.outdate_for_player(change.db, player_id):
                await change.publish(ChallengeChanged())
        case ServerLeft(server_id):
            await challenges.forget_server(change.db, server_id)


async def with_ranking(db: Session, stored: StoredChallenge) -> Challenge:
    wins = await challenges.standings(db, stored, PAGE_SIZE)
    standings = [Standing(win.place, win.player_id, win.moves, win.aided, name=win.name) for win in wins]
    where = stored.server_id, stored.channel_id, stored.message_id
    ranking = Ranking(standings, wins[0].total if wins else 0)
    return Challenge(stored.id, stored.sender_id, *where, stored.language, ranking)
