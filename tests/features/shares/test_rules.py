"""What is shown in public follows the player."""

import re
from datetime import timedelta

import pytest

from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import Restart
from bastion.core.commands.time import run_hourly_work
from bastion.core.events import PlayerDeleted, PlayerHidden, SettingChanged
from bastion.core.refusals import RefusalCode
from bastion.core.views import Action, BoardId
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.challenges.commands import SeeChallenge
from bastion.features.challenges.mode import ChallengeRequest
from bastion.features.challenges.refusals import ChallengeRefusal
from bastion.features.practice.commands.games import Deal, PlayAgain
from bastion.features.practice.events import DealWon
from bastion.features.servers.commands.membership import forget_server, note_server_missing, note_servers
from bastion.features.servers.commands.setup import HideOrShow
from bastion.features.shares.commands import QueueShare, Share, see_queued_share
from bastion.features.shares.refusals import ShareRefusal
from bastion.features.shares.views import QUEUED
from bastion.services.jobs import finish, list_due_in_server
from bastion.words.shares import share_text_in
from tests.club import CHANNEL, SERVER, count_moves_drawn, line_of
from tests.months import set_up, solve_mini


async def due_jobs(club, kind):
    return [job for job in await club.bot(list_due_in_server(SERVER)) if job.kind == kind]


async def vanish(club, guest, how):
    if how == "hidden":
        await club.admin(HideOrShow(guest.id))
    else:
        await (guest(DeleteData()) if how == "deleted" else guest.set(rankings=False))


@pytest.mark.parametrize("how", ["deleted", "hidden", "unranked"])
@pytest.mark.parametrize("who", ["sender", "winner"])
async def test_a_challenge_is_marked_for_an_edit_that_leaves_a_player_out(club, alice, bob, who, how):
    await club.bot(note_servers({SERVER}))
    shared = await alice.share(await alice.win(3))
    await bob.accept(shared)
    await bob.move(line_of(3))
    key = shared.replay.challenge.key
    (edit,) = await due_jobs(club, key.kind)
    await club.bot(finish(edit, None))
    assert not await due_jobs(club, key.kind)
    leaver, stayer = (alice, bob) if who == "sender" else (bob, alice)
    await vanish(club, leaver, how)
    await club.restart()
    (outdated,) = await due_jobs(club, key.kind)
    challenge = await club.bot(SeeChallenge(outdated.item_id))
    assert [each.player_id for each in challenge.ranking.standings] == [stayer.id]
    assert challenge.sender_id == (None if who == "sender" else alice.id)


async def test_wins_hiding_settings_and_deletion_are_published(club, alice):
    await alice.win(3)
    for how in ("hidden", "unranked", "deleted"):
        await vanish(club, alice, how)
    assert {DealWon, PlayerHidden, SettingChanged, PlayerDeleted} <= set(map(type, club.events))


async def test_a_hidden_player_who_deletes_their_data_is_still_hidden(club, alice):
    await vanish(club, alice, "hidden")
    await alice(DeleteData())
    won = await alice.win_daily()
    assert not (await alice.leaderboard()).standings
    await alice.refused(Share(won.id, CHANNEL, "en", count_moves_drawn), RefusalCode.HIDDEN_HERE)


async def test_a_challenge_takes_each_entrants_better_win_however_it_was_begun(alice, bob, club):
    shared = await alice.share(await alice.win(3, detours=2))
    await bob.accept(shared)
    await bob.move(line_of(3, detours=1))
    for guest in (alice, bob, club.guest()):
        await guest.win(3)
    await alice.win(3, detours=3)
    assert await alice.scores_on(shared) == {alice.id: (14, False), bob.id: (14, False)}


async def test_one_result_is_shared_once_in_a_channel(alice):
    won = await alice.win_daily(detours=1)
    await alice.share(won)
    await alice.refused(
        Share(BoardId(won.id.game_id), CHANNEL, "en", count_moves_drawn), ShareRefusal.JUST_SHARED
    )
    assert (await alice.share(await alice.win_daily())).about.best.moves == won.moves - 2
    await alice.share(won, CHANNEL + 1)


async def test_no_share_gives_away_a_move_of_an_open_date(club, alice):
    for won in (await alice.win_daily(), await solve_mini(alice, misses=2)):
        shared = await alice.share(won)
        assert shared.replay is None and not re.search("[♣♦♥♠]|deal \\d", share_text_in(shared, "en"))
    practice = await alice.win(3)
    await club.sql("UPDATE dailies SET deal = 3 WHERE day = $1", str(club.today + timedelta(1)))
    club.skip(hours=13)  # that date has begun in the far east
    await alice.refused(Share(BoardId(practice.id.game_id), CHANNEL, "en", count_moves_drawn))
    assert await club.sql("SELECT * FROM challenges") == []


async def test_the_best_win_can_be_shared_after_a_restart(alice):
    won = await alice.win_daily()
    restarted = await alice(Restart(None))
    assert Action.SHARE in restarted.actions
    assert (await alice.share(restarted)).about.best == won.about.best


async def test_a_challenge_cannot_be_entered_from_another_server(alice, bob):
    shared = await alice.share(await alice.win(3))
    await bob.at(5).refused(
        Deal(ChallengeRequest(challenge_id=shared.replay.challenge.id)), ChallengeRefusal.CHALLENGE_ELSEWHERE
    )


@pytest.mark.parametrize("while_down", [False, True])
async def test_no_id_of_a_server_stays_once_it_has_removed_the_bot(club, alice, bob, while_down):
    await club.bot(note_servers({SERVER, 5}))
    await bob.accept(await alice.share(await alice.win(3)))
    won = await bob.move(line_of(3))
    await alice.win_daily()
    await club.admin(HideOrShow(bob.id))
    await club.bot(note_servers({5}, lambda _: True) if while_down else note_server_missing(SERVER))
    await club.bot(forget_server(SERVER))
    for table in ("games", "challenges", "members", "hidden_members", "joined_servers"):
        assert not {SERVER, CHANNEL} & {
            value for row in await club.sql(f"SELECT * FROM {table}") for value in row
        }
    assert (await bob.at(None)(PlayAgain(won.id))).about.deal == 3


async def test_a_share_can_be_queued_for_the_posts_channel(club, alice):
    share = QueueShare((await solve_mini(alice, misses=1)).id, "en", share_text_in)
    await alice.refused(share, ShareRefusal.NOWHERE_TO_SHARE)
    await set_up(club)
    await club.bot(note_servers({SERVER}))
    await alice.at(None).refused(share, ShareRefusal.NOWHERE_TO_SHARE)
    assert (await alice(share)).place == (CHANNEL, False)
    await alice.refused(share, ShareRefusal.JUST_SHARED)
    (pending,) = await due_jobs(club, QUEUED)
    assert "1 miss\n🟨🟩" in (await club.bot(see_queued_share(pending.item_id))).text
    await club.admin(HideOrShow(alice.id))
    assert await club.bot(see_queued_share(pending.item_id)) is None


async def test_a_deletion_does_not_wash_help_out_of_a_challenge(club, alice, bob):
    shared = await alice.share(await alice.win(3))
    await bob.accept(shared)
    await bob(Hint(None))
    for _ in range(2):
        await bob(DeleteData())
        club.skip(days=1)
        await bob.accept(shared)
        await bob.move(line_of(3))
        assert await alice.scores_on(shared) == {alice.id: (14, False), bob.id: (14, True)}
    await bob(DeleteData())
    club.skip(days=3)
    await club.bot(run_hourly_work())
    assert await club.sql("SELECT * FROM spoiled") == []
