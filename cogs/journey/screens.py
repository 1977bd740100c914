"""The Journey's map, and a chapter's opening."""

import zlib
from asyncio import to_thread

from discord import ButtonStyle

from bastion.engine.levels import CHAPTERS, levels_in
from bastion.features.journey.views import Map, Opening
from bastion.words import _, in_context, journey
from cogs.kit.clicks import click_id
from cogs.kit.navigation import link_menu, menu_button
from cogs.kit.panel import panel
from cogs.kit.screen import Screen, Upload, button, option
from renderer import text_board
from renderer.as_preferred import theme_named
from renderer.castle import draw_map
from renderer.solution import draw_solution


async def map_screen(shown: Map) -> Screen:
    progress, chapter, picture = shown.progress, shown.chapter, None
    lines = [journey.map_prompt(progress, chapter)]
    if shown.preferences.text_board:
        lines += journey.map_lines(progress)
    else:
        drawn = await to_thread(draw_map, progress.by_chapter, progress.next_chapter)
        picture = Upload(drawn, f"castle-{zlib.crc32(drawn)}.png", journey.castle_words(progress))
    chapters = [
        option(
            journey.chapter_title(each),
            click_id("journey-map", each),
            journey.chapter_stars(progress, each),
            chosen=each == chapter,
        )
        for each in CHAPTERS
    ]
    levels = [
        option(journey.level_name(each), click_id("level", each), journey.level_summary(progress, each))
        for each in filter(progress.is_open, levels_in(chapter))
    ]
    idea = [option(_("Watch the idea"), click_id("chapter", chapter))] if chapter > 1 else []
    label, onward = (
        (in_context("button", "Play"), "journey")
        if progress.next_level
        else (in_context("button", "Full deal"), "daily")
    )
    rows = [
        [button(label, onward, ButtonStyle.primary), menu_button()],
        [link_menu(_("Choose a chapter"), chapters)],
        [link_menu(_("Choose a level"), levels + idea, name="2")],
    ]
    return panel(journey.progress_words(progress), lines, rows, picture)


async def opening_screen(opening: Opening) -> Screen:
    lines, captions, picture = (
        [journey.opening_sentence(opening.chapter)],
        journey.opening_captions(opening),
        None,
    )
    if opening.preferences.text_board:
        lines += [text_board(opening.steps[0].position), *captions]
    else:
        gif = await to_thread(draw_solution, opening.steps, theme_named(opening.preferences.cards))
        picture = Upload(gif, f"chapter-{zlib.crc32(gif)}.gif", " ".join(captions).replace("**", ""))
    row = [
        button(in_context("button", "Play"), click_id("level", opening.level), ButtonStyle.primary),
        button(in_context("button", "Map"), click_id("journey-map", opening.chapter)),
        menu_button(),
    ]
    return panel(journey.chapter_title(opening.chapter), lines, [row], picture)
