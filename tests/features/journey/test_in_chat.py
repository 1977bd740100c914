"""The Journey as Discord shows it."""

import bastion
from tests.features.journey.playing import line_of, paid_moves


async def open_level(person, number):
    return await person.forge(await person.slash("privacy"), f"level:{number}")


async def test_a_newcomer_goes_from_home_through_the_first_level_by_its_words(world):
    shown = await world.alice.click(await world.alice.slash("bastion"), "Journey")
    assert "Level 1" in shown.text and "Tap K♥" in shown.text
    await world.alice.click(shown, "K♥")
    await world.alice.click(shown, "(a)")
    assert shown.text.count("⭐") == 3 and shown.rows == [["Next", "Again", "Map"], ["Menu"]]
    assert "Level 2" in (await world.alice.click(shown, "Next")).text
    assert world.posts() == []


async def test_a_chapter_opens_with_a_sentence_and_an_animation(world):
    await open_level(world.alice, 20)
    won = await world.alice.slash("move", moves=line_of(20, detours=1))
    assert won.text.count("⭐") == 2
    opening = await world.alice.click(won, "Next")
    assert "Chapter 3: Reverse a run" in opening.text and opening.file.startswith(b"GIF")
    board = await world.alice.click(opening, "Play")
    assert "Level 21" in board.text and f"par {bastion.level(21).par}" in board.text


async def test_rewind_after_missing_par_twice_names_the_move(world):
    for _ in range(2):
        await open_level(world.alice, 30)
        won = await world.alice.slash("move", moves=line_of(30, detours=1))
    board = await world.alice.click(won, "Rewind")
    assert "Rewound to just before move" in board.text and "with help" in board.text
    assert f"moves, not {bastion.level(30).par}" in board.text


async def test_skip_appears_after_a_real_try(world):
    await open_level(world.alice, 10)
    await world.alice.slash("move", moves=line_of(10))
    board = await open_level(world.alice, 11)
    for _ in range(bastion.level(11).par):
        assert "Skip" not in board.buttons
        board = await world.alice.slash("move", moves=str(paid_moves(11)[0]))
        await world.alice.click(board, "Restart")
    assert "Level 12" in (await world.alice.click(board, "Skip")).text


async def test_the_map_has_alt_text_and_a_text_form_and_leads_to_any_open_level(world):
    await open_level(world.alice, 20)
    shown = await world.alice.click(await world.alice.slash("move", moves=line_of(20)), "Map")
    assert shown.file.startswith(b"\x89PNG") and "2. Save a free place: 3/30" in shown.attachment.description
    await world.alice.pick(shown, "Chapter 7: Uncover a neighbour")
    assert "Win level 70 to open" in shown.text
    levels = shown.controls[-1]
    assert [each["label"] for each in levels["options"]] == ["Level 70", "Watch the idea"]
    assert "Level 70" in (await world.alice.forge(shown, levels["custom_id"], ["level:70"])).text
    await world.alice.forge(await world.alice.slash("settings"), "set:text_board:1")
    in_words = await world.alice.forge(shown, "journey-map")
    assert "2. Save a free place: 3/30" in in_words.text and not in_words.handle.attachments


async def test_the_last_level_leads_to_the_full_deal(world):
    await open_level(world.alice, 100)
    won = await world.alice.slash("move", moves=line_of(100))
    assert "0 moves" in (await world.alice.click(won, "Full deal")).text


async def test_a_posted_tutorial_button_opens_the_journey(world):
    assert "Level 1" in (await world.alice.forge(await world.alice.slash("help"), "lesson:3")).text
