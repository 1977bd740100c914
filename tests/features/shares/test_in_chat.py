import io

from PIL import Image

import bastion
from tests.months import finish_mini
from tests.world import winning_text, with_detours


async def win(person, deal, detours=0):
    line = with_detours(bastion.deal(deal), winning_text(deal).split(), detours)
    return await person.slash("move", moves=" ".join(line))


async def test_a_public_board_can_be_watched_and_a_bystander_is_offered_the_deal(world):
    await world.alice.switch("Public boards")
    board = await world.alice.slash("play", deal=1)
    assert not board.private
    assert world.alice.mention in board.text
    before = world.sql("SELECT * FROM games")
    for label in board.enabled:
        assert (await world.bob.click(board, label)).private
    offer = await world.bob.click(board, "9♣")
    assert (await world.bob.pick(board, "9♣ on 8♣")).private
    assert world.sql("SELECT * FROM games") == before
    own = await world.bob.click(offer, "Play")
    assert own.private
    assert "deal 1" in own.text
    assert "deal 1" in board.text


async def test_a_shared_replay_is_a_challenge_that_ranks_its_winners(world):
    await world.alice.slash("play", deal=3)
    shared = await world.alice.click(await win(world.alice, 3, detours=1), "Share")
    assert not shared.private
    assert len(shared.file) < 2_000_000
    assert Image.open(io.BytesIO(shared.file)).n_frames > 10
    board = await world.bob.click(shared, "Play")
    assert board.private
    assert "deal 3" in board.text
    await win(world.bob, 3)
    assert "🥇 bob" in shared.text
    assert "🥈 alice" in shared.text
    assert shared.file.startswith(b"GIF8")
    await world.bob.switch("Rankings")
    assert "bob" not in (await world.alice.click(shared, "Refresh")).text


async def test_accepting_a_challenge_asks_before_replacing_a_game_and_resumes_afterwards(world):
    await world.alice.slash("play", deal=3)
    shared = await world.alice.click(await win(world.alice, 3), "Share")
    await world.bob.click(await world.bob.slash("play", deal=1), "9♣")
    await world.bob.click(await world.bob.click(shared, "Play"), "Start new game")
    await world.bob.slash("move", moves=next(move for move in winning_text(3).split() if "home" not in move))
    board = await world.bob.click(shared, "Play")
    assert "1 move" in board.text
    await world.bob.click(board, "Undo")
    await win(world.bob, 3)
    assert "🥇 bob" in shared.text


async def test_a_challenge_is_not_shown_to_another_server(world):
    await world.alice.slash("play", deal=3)
    await world.alice.click(await win(world.alice, 3), "Share")
    carol = world.join("carol", world.server())
    assert "another server" in (await carol.forge(await carol.slash("help"), "standings:1")).text


async def test_everything_a_player_does_works_in_a_dm(world):
    alice = world.in_dm(world.alice)
    assert set(alice.actor.available_commands()) == {each.name for each in world.bot.tree.get_commands()} - {
        "setup",
        "result",
        "together",
    }
    assert "streak" in (await alice.click(await alice.win_daily(), "Share")).text
    await alice.slash("play", deal=3)
    shared = await alice.click(await win(alice, 3), "Share")
    assert "🥇 alice" in (await alice.click(shared, "Refresh")).text


def test_every_command_that_needs_no_server_can_be_installed_by_a_user(world):
    tree = world.bot.tree
    installs = {command.name: command.to_dict(tree)["integration_types"] for command in tree.get_commands()}
    assert installs.pop("setup") == installs.pop("result") == installs.pop("together") == [0]
    assert all(kinds == [0, 1] for kinds in installs.values())


async def test_the_text_to_copy_is_in_its_players_language_like_its_footer(world):
    solved = await finish_mini(world.alice)
    world.sql('UPDATE players SET preferences = \'{"language": "ru"}\'')
    shared = await world.alice.click(solved, "Share")
    (copy,) = world.alice.last_result.followups
    assert (
        "no misses" in shared.text
        and "no misses" not in copy.content
        and "Shared" not in copy.embeds[0].description
    )
