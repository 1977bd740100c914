"""Asking for a reminder with no typing, and how reminders follow the streak."""

from bastion.core.commands.moves import Show
from bastion.features.reminders.commands import SetReminder, StopReminder, begin_reminder
from tests.months import finish_mini, solve_mini, win
from tests.world import Shown


def dms(world, person):
    return [Shown(world, each.channel.id, each.id) for each in person.user.dm_channel.history()]


async def test_one_tap_sets_it_and_a_menu_moves_its_hour(world):
    solved = await finish_mini(world.alice)
    panel = await world.alice.click(solved, "Remind me")
    assert panel.id != solved.id and panel.private and "19:00" in panel.text
    await world.alice.forge(panel, "reminder-hour", ["8"])
    assert "08:00" in (await world.alice.click(solved, "Remind me")).text
    for bad in ("24", "noon"):
        assert "**On.**" not in (await world.alice.forge(panel, "reminder-hour", [bad])).text
    await world.skip(hours=31)
    assert not dms(world, world.alice)
    await world.skip(hours=1)
    assert len(dms(world, world.alice)) == 1


async def test_it_is_offered_until_it_is_set_or_declined(club, alice, bob):
    async def offers():
        return [(await each(Show(None))).about.next_mini.offers_reminder for each in (alice, bob)]

    await solve_mini(alice), await solve_mini(bob)
    await alice(SetReminder(None, "Tokyo", "en"))
    assert await offers() == [True, True]
    await alice(SetReminder(19, None, "en")), await bob(StopReminder())
    assert await offers() == [False, False]


async def test_it_is_offered_to_a_player_who_solved_many_minis_before_the_upgrade(club, alice):
    await alice.deal(1)
    for day in range(1, 9):
        await club.sql(
            "INSERT INTO mini_wins (player_id, day, misses, aided, in_time, won_at) "
            "VALUES ($1, $2, 0, FALSE, TRUE, 0)",
            *(alice.id, f"2025-11-0{day}"),
        )
    assert (await solve_mini(alice)).about.next_mini.offers_reminder


async def test_it_says_that_a_streak_would_end_only_on_the_second_missed_day(club, alice):
    await win(alice), await alice(SetReminder(19, None, "en"))
    club.skip(hours=20)
    reminders = []
    for _ in range(4):
        reminders.append(await club.bot(begin_reminder(alice.id)))
        club.skip(days=1)
    assert [each and each.would_end for each in reminders] == [None, False, True, None]


async def test_deleting_your_data_takes_the_reminders_job(world):
    await world.alice.slash("reminder", hour=3)
    assert world.sql("SELECT kind FROM jobs WHERE player_id = ?", world.alice.id) == [("reminder",)]
    await world.alice.forge(await world.alice.slash("privacy"), "delete:1")
    assert not world.sql("SELECT * FROM jobs WHERE item_id = ?", world.alice.id)
