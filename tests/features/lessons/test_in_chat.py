import re

from bastion.words.lessons import SCRIPTS


async def test_the_tutorial_is_won_by_doing_as_it_says_and_leads_back_to_the_game(world):
    await world.alice.switch("Autoplay", "Auto-collect")
    board = await world.alice.slash("play", deal=1)
    await world.alice.click(board, "Tutorial")
    for number, lesson in enumerate(SCRIPTS, start=1):
        assert f"Lesson {number} of 4" in board.text
        for _ in lesson.steps:
            await world.alice.click(board, re.search(r"\*\*Tap (\S+)\*\*", board.text)[1])
        assert "You won" in board.text
        await world.alice.click(board, "Next lesson" if number < len(SCRIPTS) else "Play a real game")
    assert "deal 1" in board.text and "Tutorial" not in board.text + str(board.rows)
    assert "No finished games" in (await world.alice.slash("stats")).text


async def test_a_lesson_can_be_strayed_from_hinted_at_and_left(world):
    board = await world.alice.click(await world.alice.slash("help"), "Tutorial")
    assert "Undo to rejoin" in (await world.alice.click(board, "K♥")).text
    assert "Play hint" in (await world.alice.click(board, "Hint")).enabled
    assert "easy" in (await world.alice.click(board, "Leave tutorial")).text


async def test_help_has_the_rules_in_a_picture_and_every_command_as_a_link(world):
    page = await world.alice.slash("help")
    assert page.private
    assert page.file.startswith(b"\x89PNG")
    assert "`7h on 8h`" in (await world.alice.click(page, "Notation")).text
    assert "cells" in (await world.alice.click(page, "Strategy")).text
    await world.alice.click(page, "Commands")
    linked = set(re.findall(r"</(\w+):\d+>", page.handle.content))
    assert linked | {"help"} == {command.name for command in world.bot.tree.get_commands()}


async def test_help_lists_every_other_command(world):
    page = await world.alice.click(await world.alice.slash("help"), "Commands")
    names = {command.name for command in world.bot.tree.get_commands()}
    assert set(re.findall(r"/(\w+)", page.text)) == names - {"help"}
