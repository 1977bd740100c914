"""One step of a review, and the controls for trying a mistake again."""

from bisect import bisect_left
from enum import StrEnum

from discord import ButtonStyle

from bastion.core.views import Board
from bastion.features.reviews.views import AboutRetry, Review
from bastion.words import _, in_context, language, reviews
from bastion.words.boards import title
from bastion.words.moves import line_words
from cogs.kit.board_controls import BoardControls, Rows, card_rows, hint_button, holding_buttons
from cogs.kit.board_screen import show_position
from cogs.kit.clicks import click_id
from cogs.kit.screen import MENU_LENGTH, Control, Screen, Upload, button, menu, option
from renderer import Marks, describe
from renderer.as_preferred import theme_named
from renderer.review import Graph, draw_review


class Track(StrEnum):
    MINE = "mine"
    BEST = "best"


def review_screen(review: Review, track: Track, turn: int) -> Screen:
    board, game_id = review.board, review.board.id.game_id
    track = track if review.solved else Track.MINE
    steps = review.played if track is Track.MINE else review.solved
    last = len(steps) - 1
    turn = min(turn, last)
    lines = (reviews.own_step if track is Track.MINE else reviews.solution_step)(review, turn)
    if track is Track.BEST and not turn:
        lines.append(f"||{line_words(move for step in steps for move in step.moves)}||")
    if not turn and review.solved:
        lines.append("-# " + reviews.help_notice())
    words, picture = _show_step(review, track, turn)

    def go(label: str, key: str, to: int, on: Track = track) -> Control:
        # The key keeps the ids apart when two buttons lead to the same turn.
        custom_id = click_id("review", game_id, on, max(to, 0), False, key)
        return button(label, custom_id, enabled=on is not track or (to != turn and 0 <= to <= last))

    mistakes: Rows = []
    if track is Track.BEST:
        switch = go(in_context("button", "Your game"), "other", 0, Track.MINE)
    else:
        switch = go(in_context("button", "Solution"), "other", 0, Track.BEST) | {
            "disabled": not review.solved
        }
        if review.mistakes:
            following = review.mistake_after(turn)
            onward = go(reviews.next_mistake_label(), "mistake", following.turn if following else turn)
            row = [onward | {"style": ButtonStyle.primary.value}]
            if review.mistake_at(turn):
                retry = click_id("retry", game_id, turn)
                row.append(button(reviews.retry_label(), retry, ButtonStyle.success))
            mistakes = [row, [_mistake_menu(review, turn)]]
    forward = go(in_context("button", "Next"), "next", turn + 1)
    return Screen(
        title=_("Review · {game}", game=title(board.about)),
        text="\n".join(filter(None, [*lines, words])),
        picture=picture,
        rows=[
            [
                go(in_context("button", "Start"), "start", 0),
                go(in_context("button", "Back"), "back", turn - 1),
                forward if mistakes else forward | {"style": ButtonStyle.primary.value},
                go(in_context("button", "End"), "end", last),
            ],
            *mistakes,
            [switch, button(in_context("button", "Close"), click_id("review-close", game_id))],
        ],
    )


def _show_step(review: Review, track: Track, turn: int) -> tuple[str | None, Upload | None]:
    (game_id, revision), preferences = review.board.id, review.board.preferences
    step = (review.played if track is Track.MINE else review.solved)[turn]
    position, marks = step.position, Marks.after(step)
    if track is Track.MINE and (mistake := review.mistake_at(turn)):
        position, marks = mistake.position, Marks(hint=mistake.better)
    name = f"review-{game_id}-{revision}-{track}-{turn}"
    if track is Track.BEST or preferences.text_board or not review.has_a_graph:
        return show_position(position, marks, preferences, name)
    theme = theme_named(preferences.cards)
    graph = Graph(reviews.graph_title(review), review.needed, [each.turn for each in review.mistakes], turn)
    picture = draw_review(position, marks, theme, graph)
    return None, Upload(picture, f"{name}-graph-{theme}-{language()}.png", describe(position))


def _mistake_menu(review: Review, turn: int) -> Control:
    """With more mistakes than a menu holds, it has those around this turn."""
    here = bisect_left(review.mistakes, turn, key=lambda mistake: mistake.turn)
    first = max(0, min(here - MENU_LENGTH // 2, len(review.mistakes) - MENU_LENGTH))
    options = [
        option(reviews.mistake_name(review, mistake), str(mistake.turn), reviews.mistake_cost(mistake))
        for mistake in review.mistakes[first : first + MENU_LENGTH]
    ]
    return menu(reviews.mistake_count(review), click_id("mistake", review.board.id.game_id), options)


class RetryControls(BoardControls[AboutRetry]):
    def in_play(self, board: Board, about: AboutRetry, menu_page: int, table: list[Control]) -> Rows:
        if about.is_solved:
            return self.after_the_game(board, about)
        return [*card_rows(board, hint_button(board)), holding_buttons(board) or [_back_to_review(about)]]

    def after_the_game(self, board: Board, about: AboutRetry) -> Rows:
        if about.next_turn is None:
            return [[_back_to_review(about)]]
        onward = click_id("retry", about.game_id, about.next_turn)
        return [[button(reviews.next_mistake_label(), onward, ButtonStyle.primary), _back_to_review(about)]]


def _back_to_review(about: AboutRetry) -> Control:
    return button(in_context("button", "Review"), click_id("review", about.game_id, Track.MINE, about.turn))
