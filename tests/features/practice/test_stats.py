import json

from tests.world import winning_text


async def play(person, deal, outcome, game="bastion"):
    board = await person.slash("play", deal=deal, game=game)
    if "Start new game" in board.buttons:
        await person.click(board, "Start new game")
    if outcome == "aided":
        await person.click(board, "Hint")
    line = winning_text(deal, game)
    first = next(move for move in line.split() if "home" not in move)
    return await person.slash("move", moves=first if outcome == "lose" else line)


async def test_stats_count_wins_losses_and_streaks_with_aided_wins_apart(world):
    for deal, outcome in [(2, "win"), (3, "aided"), (1, "lose"), (4, "win"), (5, "lose")]:
        await play(world.alice, deal, outcome)
    await play(world.alice, 2, "win", "fortress")
    await world.alice.win_daily()
    stats = await world.alice.slash("stats")
    assert "Played **6** · won **4** (67%)" in stats.text
    assert "Wins without help **3** · with help **1**" in stats.text
    assert "Wins in a row: 1 (best 2)" in stats.text
    assert "Your streak: 1 day" in stats.text
    assert "**Nearest to par**\nDeal 2 · 16 against 16" in stats.text and "Deal 3" not in stats.text
    assert stats.file.startswith(b"\x89PNG")
    assert list(stats.options) == [
        "Full deal · Thu 1 Jan 2026",
        "Deal 5",
        "Deal 4",
        "Deal 1",
        "Deal 3",
        "Deal 2",
    ]
    assert "Played **1** · won **1**" in (await world.alice.pick(stats, "Your Fortress record")).text
    again = await world.alice.click(await world.alice.pick(stats, "Deal 2"), "Again")
    assert "Fortress · deal 2\n**0 moves**" in again.text


async def test_an_export_holds_the_players_own_data_and_nobody_elses(world):
    await play(world.alice, 2, "win")
    await play(world.bob, 3, "win")
    await world.alice.switch("Coach")
    export = await world.alice.click(await world.alice.slash("privacy"), "Export")
    data = json.loads(export.file)
    assert export.private
    assert [game["deal"] for game in data["games"]] == [2]
    assert data["settings"]["coach"]
    assert [each["server_id"] for each in data["servers_played_in"]] == [str(world.channel.guild.id)]
    assert data["profile"][0]["name"] == "alice" and b"bob" not in export.file


def everything(world):
    tables = world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: world.sql(f"SELECT * FROM {name}") for (name,) in tables}


async def test_deleting_asks_first_then_leaves_no_trace_rankings_included(world):
    await world.admin.slash("setup", channel=world.channel)
    await world.bob.win_daily()
    await world.alice.win_daily()
    won = await play(world.alice, 3, "aided")
    await world.alice.click(won, "Share")
    await world.alice.click(won, "Review")
    await world.tick()
    assert "alice" in world.posts()[0].text
    await world.admin.pick(await world.admin.slash("setup"), world.alice.actor)
    panel = await world.alice.slash("privacy")
    await world.alice.click(panel, "Delete")
    await world.alice.click(panel, "Cancel")
    assert str(world.alice.id) in str(everything(world))
    await world.alice.click(panel, "Delete")
    await world.alice.click(panel, "Delete everything")
    await world.tick()
    left = everything(world)
    assert left.pop("hidden_members") == [(world.channel.guild.id, world.alice.id)]
    assert str(world.alice.id) not in str(left)
    assert (len(left["games"]), left["plans"], left["reviews"]) == (1, [], [])
    assert "alice" not in world.posts()[0].text
    assert "no game" in (await world.alice.click(won, "Close")).text


async def test_stats_open_on_the_game_that_was_played(world):
    await play(world.alice, 2, "win", "fortress")
    assert "Your Fortress record\nPlayed **1**" in (await world.alice.slash("stats")).text
    assert "No finished games" in (await world.alice.slash("stats", game="bastion")).text
