"""One step of a review, and the controls for trying a mistake again."""

from bisect import bisect_left
from enum import StrEnum

from discord import ButtonStyle

from bastion.core.views import Board
from bastion.engine.history import Step
from bastion.features.reviews.views import AboutRetry, Review
from bastion.words import _, in_context, language, reviews
from bastion.words.boards import title
from bastion.words.moves import line_words
from cogs.kit.board_controls import BoardControls, Rows, card_rows, hint_button, holding_buttons
from cogs.kit.board_screen import show_position
from cogs.kit.clicks import click_id
from cogs.kit.navigation import menu_button
from cogs.kit.screen import MENU_LENGTH, Control, Screen, Upload, button, menu, option
from renderer import Marks, describe
from renderer.as_preferred import theme_named
from renderer.review import Graph, draw_review


class Track(StrEnum):
    MINE = "mine"
    BEST = "best"


def review_screen(review: Review, track: Track, turn: int) -> Screen:
    board, game_id = review.board, review.board.id.game_id
    track, steps = (
        (track, review.solved) if track is Track.BEST and review.solved else (Track.MINE, review.played)
    )
    last = len(steps) - 1
    turn = min(turn, last)
    is_own = track is Track.MINE
    # The better move is behind a spoiler, so that Try again is still a puzzle.
    lines = reviews.own_step(review, turn, spoiler="||") if is_own else reviews.solution_step(review, turn)
    if is_own and not turn:
        del lines[0]  # the summary needs its room on a phone
    if not is_own and not turn:
        lines.append(f"||{line_words(move for each in steps.turns for move in each.moves)}||")
    if not turn and review.solved:
        lines.append("-# " + reviews.help_notice())
    words, picture = _show_step(review, track, turn, steps[turn])

    def go(label: str, key: str, to: int, on: Track = track) -> Control:
        # The key keeps the ids apart when two buttons lead to the same turn.
        custom_id = click_id("review", game_id, on, max(to, 0), False, key)
        return button(label, custom_id, enabled=on is not track or (to != turn and 0 <= to <= last))

    offers = []
    if is_own and (mistake := review.mistake_at(turn) or (not turn and review.mistake_after(turn))):
        offers.append(button(reviews.retry_label(), click_id("retry", game_id, mistake.turn)))
    if is_own and (following := review.mistake_after(turn)):
        offers.append(go(reviews.next_mistake_label(), "mistake", following.turn))
    elif turn == last or (is_own and review.mistakes):
        offers.append(button(in_context("button", "Play"), "play"))
    forward = go(in_context("button", "Next"), "next", turn + 1)
    (offers[0] if offers else forward)["style"] = ButtonStyle.primary.value
    leaving = [button(in_context("button", "Close"), click_id("review-close", game_id)), menu_button()]
    if not is_own:
        leaving[0] = go(in_context("button", "Your game"), "other", 0, Track.MINE)
    elif review.solved:
        leaving.insert(0, go(in_context("button", "Solution"), "other", 0, Track.BEST))
    # On a phone, a mistake's own lines take the place of the title and the menu.
    is_at_a_mistake = is_own and review.mistake_at(turn)
    rows = [
        [
            go(in_context("button", "Start"), "start", 0),
            go(in_context("button", "Back"), "back", turn - 1),
            forward,
            go(in_context("button", "End"), "end", last),
        ],
        offers,
        [_mistake_menu(review, turn)] if is_own and review.mistakes and not is_at_a_mistake else [],
        leaving,
    ]
    return Screen(
        title=None if is_at_a_mistake else _("Review · {game}", game=title(board.about)),
        text="\n".join(filter(None, [*lines, words])),
        picture=picture,
        rows=[row for row in rows if row],
    )


def _show_step(review: Review, track: Track, turn: int, step: Step) -> tuple[str | None, Upload | None]:
    (game_id, revision), preferences = review.board.id, review.board.preferences
    position, marks = step.position, Marks.after(step)
    if track is Track.MINE and (mistake := review.mistake_at(turn)):
        position, marks = mistake.position, Marks(tried=step.moves[0])
    name = f"review-{game_id}-{revision}-{track}-{turn}"
    if track is Track.BEST or preferences.text_board or not review.has_a_graph:
        return show_position(position, marks, preferences, name)
    theme = theme_named(preferences.cards)
    graph = Graph(reviews.graph_title(review), review.needed, [each.turn for each in review.mistakes], turn)
    picture = draw_review(position, marks, theme, graph)
    return None, Upload(picture, f"{name}-graph-{theme}-{language()}.png", describe(position))


def _mistake_menu(review: Review, turn: int) -> Control:
    """Return the menu of mistakes, or of those around this turn if it cannot hold them all."""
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
            return [
                [
                    button(in_context("button", "Play"), "play", ButtonStyle.primary),
                    _back_to_review(about),
                    menu_button(),
                ]
            ]
        onward = click_id("retry", about.game_id, about.next_turn)
        return [
            [button(reviews.next_mistake_label(), onward, ButtonStyle.primary)],
            [_back_to_review(about), menu_button()],
        ]


def _back_to_review(about: AboutRetry) -> Control:
    return button(in_context("button", "Review"), click_id("review", about.game_id, Track.MINE, about.turn))
