"""The Journey at the table."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable

from activity.features.base import Asking, BoardButtons, TableFeature
from activity.features.puzzles import StepsButtons
from activity.parts import Json, action, button, choice, group, panel, picture
from bastion.core.command import Command
from bastion.core.views import Board, BoardId
from bastion.engine.levels import CHAPTERS, LAST_LEVEL, levels_in
from bastion.features.journey.commands import GoOn, OpenLevel, RewindToPar, SeeMap, SeeOpening, SkipLevel
from bastion.features.journey.views import AboutJudgedLevel, AboutLevel, Map, Opening, Standing
from bastion.words import _, in_context, journey
from renderer.as_preferred import theme_named
from renderer.castle import draw_map
from renderer.solution import draw_solution


class JudgedLevelButtons(StepsButtons[AboutJudgedLevel]):
    def tools(self, board: Board, about: AboutJudgedLevel) -> list[Json]:
        return [*super().tools(board, about), _map_button(about.standing.level.chapter, icon="map")]

    def offers(self, board: Board, about: AboutJudgedLevel) -> list[Json]:
        return [*super().offers(board, about), *_skip_buttons(about.standing)]

    def after_the_game(self, board: Board, about: AboutJudgedLevel) -> list[Json]:
        return _after_a_win(about.standing, [])


class LevelButtons(BoardButtons[AboutLevel]):
    def tools(self, board: Board, about: AboutLevel) -> list[Json]:
        return [*super().tools(board, about), _map_button(about.standing.level.chapter, icon="map")]

    def offers(self, board: Board, about: AboutLevel) -> list[Json]:
        rewind = [] if board.is_lost or board.advice else _rewind_buttons(about, style="primary")
        return [*(rewind or super().offers(board, about)), *_skip_buttons(about.standing)]

    def extras(self, board: Board, about: AboutLevel) -> Json:
        return {"marks": {"tried": [str(part) for part in about.mistake.moves[0]]}} if about.mistake else {}

    def after_the_game(self, board: Board, about: AboutLevel) -> list[Json]:
        return _after_a_win(about.standing, _rewind_buttons(about))


def _after_a_win(standing: Standing, rewind: list[Json]) -> list[Json]:
    number = standing.level.number
    if number == LAST_LEVEL:
        onward = button(in_context("button", "Full deal"), action("daily"), style="primary")
    else:
        onward = button(in_context("button", "Next"), action("journey", number=number + 1), style="primary")
    again = button(in_context("button", "Again"), action("level", number=number))
    return [
        onward,
        again,
        *rewind,
        _map_button(standing.level.chapter),
        button(in_context("button", "Menu"), action("menu")),
    ]


def _rewind_buttons(about: AboutLevel, **looks: object) -> list[Json]:
    rewind = button(in_context("button", "Rewind"), action("rewind-to-par"), enabled=True, **looks)
    return [rewind] if about.offers_mistake else []


def _skip_buttons(standing: Standing) -> list[Json]:
    return [button(in_context("button", "Skip"), action("skip-level"))] if standing.may_skip else []


def _map_button(chapter: int, **looks: object) -> Json:
    return button(in_context("button", "Map"), action("journey-map", number=chapter), enabled=True, **looks)


async def _map_panel(shown: Map) -> Json:
    progress, chapter = shown.progress, shown.chapter
    chapters = [
        choice(str(each), action("journey-map", number=each), each == chapter)
        | {"spoken": f"{journey.chapter_title(each)}, {journey.chapter_stars(progress, each)}"}
        for each in CHAPTERS
    ]
    levels = [
        button(
            journey.level_name(each),
            action("level", number=each),
            detail=journey.level_summary(progress, each),
        )
        for each in filter(progress.is_open, levels_in(chapter))
    ]
    idea = [button(_("Watch the idea"), action("chapter", number=chapter))] if chapter > 1 else []
    label, onward = (
        (in_context("button", "Play"), "journey")
        if progress.next_level
        else (in_context("button", "Full deal"), "daily")
    )
    drawn = await to_thread(draw_map, progress.by_chapter, progress.next_chapter)
    return panel(
        journey.progress_words(progress),
        [journey.map_prompt(progress, chapter)],
        group(None, button(label, action(onward), style="primary")),
        group(_("Choose a chapter"), *chapters),
        group(journey.chapter_title(chapter), *levels, *idea),
    ) | {"picture": picture(drawn, journey.castle_words(progress))}


async def _opening_panel(opening: Opening) -> Json:
    gif = await to_thread(draw_solution, opening.steps, theme_named(opening.preferences.cards))
    play = button(in_context("button", "Play"), action("level", number=opening.level), style="primary")
    return panel(
        journey.chapter_title(opening.chapter),
        [journey.opening_sentence(opening.chapter)],
        group(None, play, _map_button(opening.chapter)),
    ) | {"picture": picture(gif, " ".join(journey.opening_captions(opening)))}


def _showing(
    command: Callable[[Asking], Command[Board | Map | Opening]],
) -> Callable[[Asking], Awaitable[Json | Board]]:
    async def show(asking: Asking) -> Json | Board:
        view: Board | Map | Opening = await asking.ask(command(asking))
        if isinstance(view, Board):
            return view
        return await (_map_panel(view) if isinstance(view, Map) else _opening_panel(view))

    return show


FEATURE = TableFeature(
    boards={AboutJudgedLevel: JudgedLevelButtons(), AboutLevel: LevelButtons()},
    commands={
        "level": lambda asking: OpenLevel(asking.action.number),
        "rewind-to-par": lambda asking: RewindToPar(asking.board),
    },
    panels={
        "journey": _showing(lambda asking: GoOn(asking.action.number or None)),
        "skip-level": _showing(lambda asking: SkipLevel(BoardId(asking.board.game_id))),
        "journey-map": _showing(lambda asking: SeeMap(asking.action.number or None)),
        "chapter": _showing(lambda asking: SeeOpening(asking.action.number)),
    },
)
