"""The screens of group play and of /setup, at their fullest, in the demo's page at 390 px."""

import discord
import pytest

from bastion.core.commands.moves import MakeMoves
from bastion.core.player import Player
from bastion.core.views import BoardId
from bastion.engine.aids import collect
from bastion.engine.deals import deal
from tests.bot.browser import needs_chromium
from tests.bot.heights import as_it_stands, measure
from tests.features.together.playing import DEAL, DEAL_WITH_TRAPS, losing_moves, post_board, winning_moves
from tests.months import finish_mini
from tests.words.tour import set_locale

MOST_PIXELS = 700


async def boards(world, crowd, note):
    async def play(person, move):
        [(game_id,)] = world.sql("SELECT max(id) FROM games")
        player = Player(person.id, world.channel.guild.id, name=person.user.name)
        await world.app.door.do(player, MakeMoves(BoardId(game_id), move))
        await world.env.settle()

    board = note("new board", await post_board(crowd[0], deal=DEAL_WITH_TRAPS))
    note("rules", await crowd[0].forge(board, "together-rules"))
    traps = losing_moves(collect(deal(DEAL_WITH_TRAPS))[0])
    for person, move in zip(crowd, traps[:2], strict=False):
        await play(person, move)
        note("a life", board)
    await play(crowd[2], "3S>b")
    note("two wait", board)
    for person in crowd[:2]:
        hint = next(each["custom_id"] for each in board.controls if "together-hint" in each["custom_id"])
        note("hint", await person.forge(board, hint))
    await play(crowd[3], "9C>3")
    note("lost", board)
    board = await post_board(crowd[0], deal=DEAL)
    for turn, move in enumerate(winning_moves()):
        await play(crowd[turn % len(crowd)], move)
    note("won", board)


async def race(world, crowd, note):
    post = await crowd[0].slash("race")
    join = post.controls[0]["custom_id"]
    for person in crowd:
        board = await person.forge(post, join)
    note("racing", board)
    await world.tick()
    note("race", post)
    await world.tick(6)
    note("raced", board)


async def setup(world, crowd, note):
    admin, guild = world.admin, world.channel.guild
    note("first form", await admin.slash("setup"))
    no_threads = {guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    channel = guild.create_text_channel("daily-solitaire", overwrites=no_threads)
    roles = {
        name: guild.create_role("solitaire players", mentionable=True) for name in ("role", "champion_role")
    }
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    options = {"timezone": "America/Argentina/Ushuaia", "thread": True, "language": world.locale[:2], **roles}
    panel = note("in trouble", await admin.slash("setup", channel=channel, **options))
    for person in crowd:
        await admin.forge(panel, "hide", [str(person.id)])
    note("after hiding", panel)
    asking = f"give-role:champion:{roles['champion_role'].id}"
    for custom_id in ("setup-players", "setup-form", asking, "delete-server"):
        note(custom_id, await admin.forge(panel, custom_id))


@pytest.mark.browser
@needs_chromium
@pytest.mark.parametrize("locale", ["de", "fr", "ru"])
async def test_every_screen_fits(world, monkeypatch, locale):
    await finish_mini(world.alice)  # for the chart
    set_locale(monkeypatch, locale)
    world.locale, copies = locale, []
    world.env.backend.edit_guild(world.channel.guild.id, {"preferred_locale": locale})
    crowd = [world.join(f"{number} Maximiliane von Hohenzollern") for number in range(10)]

    def note(name, shown):
        copies.append((name, as_it_stands(shown)))
        return shown

    for visit in (boards, race, setup):
        await visit(world, crowd, note)
    layouts = await measure(world, [copy for _, copy in copies])
    found = [(name, *layout) for (name, _), layout in zip(copies, layouts, strict=True)]
    assert [each for each in found if each[1] > MOST_PIXELS or each[2]] == []
