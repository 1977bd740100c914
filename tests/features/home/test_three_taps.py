"""All that a member can do is within three taps of /bastion, with no typing. A pick in a select is a tap."""

import pytest

from bastion.words.accounts import DECKS, SWITCHES
from tests.world import winning_text

# By the slash command that does the same: the labels to tap, and what the last screen then says.
PATHS = [
    ("mini", ["Mini", "Skip"], "Mini · Thu 1 Jan"),
    ("mini", ["Record", "Your Mini record", "Thu 1 Jan 2026"], "Send every card home"),
    ("bastion", ["Journey"], "Level 1"),
    ("daily", ["Full deal"], "Full deal · Thu 1 Jan"),
    ("daily", ["New game", "Wed 31 Dec 2025"], "Full deal · Wed 31 Dec"),
    ("play", ["New game", "Fortress · hard"], "hard"),
    ("play", ["New game", "Ten by One · take-back"], "take-back"),
    ("board", ["Play"], "Bastion · deal"),
    ("hint", ["Play", "Hint"], "Hint: "),
    ("move", ["Play", "Hint", "Play hint"], "**1 move**"),
    ("undo", ["Full deal", "a card", "Undo"], "**0 moves**"),
    ("leaderboard", ["Results"], "Results"),
    ("champions", ["Results", "Weekly champions"], "hampion"),
    ("stats", ["Record", "Your puzzles"], "No puzzles yet"),
    ("stats", ["Recent games", "Deal 3", "Review"], "Review · Bastion · deal 3"),
    ("stats", ["Recent games", "Deal 3", "Share"], "Challenge"),
    ("puzzle", ["Puzzles"], "Puzzle"),
    ("race", ["Race", "Join"], "Time is up"),
    ("together", ["Play together"], "The board is below"),
    ("table", ["Table"], "table"),
    ("reminder", ["Reminder", "07:00"], "a DM at 07:00"),
    ("reminder", ["Reminder", "Asia/Tokyo · 09:00"], "`Asia/Tokyo`"),
    ("reminder", ["Reminder", "07:00", "Stop"], "**Off.**"),
    ("settings", ["Settings", "Deutsch"], "Einstellungen"),
    ("privacy", ["Your data", "Export"], "everything that I store"),
    ("privacy", ["Your data", "Privacy policy"], "Nothing is sold"),
    ("privacy", ["Your data", "Delete", "Delete everything"], "Your data is deleted"),
    ("help", ["How to play", "Notation"], "`7h on 8h`"),
]


async def tap_through(person, labels):
    assert len(labels) <= 3
    shown = await person.slash("bastion")
    for label in labels:
        if label == "a card":
            label = shown.enabled[0]
        shown = await (person.click if label in shown.enabled else person.pick)(shown, label)
    return shown


@pytest.mark.parametrize(("labels", "said"), [path[1:] for path in PATHS], ids=str)
async def test_it_takes_three_taps_at_most(world, labels, said):
    world.bot.kit.dispatcher.has_table = True
    if "Deal 3" in labels:
        await world.alice.slash("play", deal=3)
        await world.alice.slash("move", moves=winning_text(3))
    assert said in (await tap_through(world.alice, labels)).text


async def test_no_command_of_a_members_is_left_out(world):
    commands = {each.name for each in world.bot.tree.get_commands() if not each.default_permissions}
    assert commands == {command for command, _, _ in PATHS}


async def test_every_setting_takes_two_taps(world):
    before = (await tap_through(world.alice, ["Settings"])).text.splitlines()[1:]
    for switch in before:
        after = (await tap_through(world.alice, ["Settings", switch])).text.splitlines()[1:]
    assert len(before) == len(SWITCHES) and not set(before) & set(after)
    for deck, label in DECKS.items():
        menu, _ = (await tap_through(world.alice, ["Settings", label])).menu_with(label)
        assert [each["value"] for each in menu["options"] if each["default"]] == [deck]


async def test_every_zone_on_offer_can_be_chosen(world):
    panel = await tap_through(world.alice, ["Reminder"])
    zones = [menu for menu in panel.controls if menu["custom_id"].startswith("reminder-zone")]
    assert len(zones) == 3
    for menu in zones:
        for zone in (each["value"] for each in menu["options"]):
            assert f"`{zone}`" in (await world.alice.forge(panel, menu["custom_id"], [zone])).text
