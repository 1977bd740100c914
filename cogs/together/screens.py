"""A group's board in its channel, and what one player is asked or told in private."""

from dataclasses import replace

from discord import ButtonStyle

from bastion.core.command import Question
from bastion.core.preferences import Preferences
from bastion.core.views import Board, BoardId, Ending
from bastion.engine.cards import Card
from bastion.engine.puzzles.reasons import distinct_moves
from bastion.features.together.views import AboutTogether, TurnKind
from bastion.words import _, boards, in_context, language, plural
from bastion.words.moves import move_words
from bastion.words.refusals import answer_labels, refusal_words
from bastion.words.together import TogetherWords, name_words
from cogs.kit.board_controls import BoardControls, Rows, card_rows
from cogs.kit.board_screen import show_position
from cogs.kit.clicks import click_id
from cogs.kit.markup import name_of
from cogs.kit.navigation import menu_button
from cogs.kit.screen import GOLD, GREEN, RED, Control, Screen, Upload, button
from renderer import Marks
from renderer.as_preferred import theme_named
from renderer.rules_picture import draw_rules

CANCEL = "together-cancel"
_LONGEST_NAME = 28  # so that a board which names three players fits a phone


def _escape(name: str) -> str:
    """Escape a name. One with nothing to show would become a mention, which an embed cannot hold."""
    text = name_of(0, name, _LONGEST_NAME)
    return name_words(None) if text.startswith("<@") else text


_WORDS = TogetherWords(_escape)


def about_of(board: Board) -> AboutTogether:
    assert isinstance(board.about, AboutTogether)
    return board.about


class TogetherControls(BoardControls[AboutTogether]):
    def in_play(self, board: Board, about: AboutTogether, menu_page: int, table: list[Control]) -> Rows:
        if board.advice and board.advice.move:
            play = click_id("together-put", board.id, board.advice.move)
            hint = button(in_context("button", "Play hint"), play, ButtonStyle.primary)
        else:
            hint = button(in_context("button", "Hint"), click_id("together-hint", board.id))
        cards = card_rows(replace(board, held=None), hint, tap="together-tap")
        rules = button(in_context("button", "Rules"), "together-rules")
        end = button(in_context("button", "End game"), click_id("together-end", board.id.game_id))
        return [*cards, [*table, rules, end]]

    def after_the_game(self, board: Board, about: AboutTogether) -> Rows:
        again = button(
            in_context("button", "Again"), click_id("together", about.variant), ButtonStyle.success
        )
        return [[again, menu_button()]]


def board_text(board: Board) -> str:
    about = about_of(board)
    if board.ending:
        heading, *rest = _WORDS.victory(board, about)
        return "\n".join(filter(None, [f"### {heading}", *rest]))
    hint = boards.prompt(board) if board.advice and board.advice.move else None
    return "\n".join(filter(None, [_WORDS.status(board, about), hint, _WORDS.prompt(board, about)]))


def public_screen(board: Board, *, has_table: bool, replay: bytes | None = None) -> Screen:
    """Draw the board the same for everyone, whoever's tap has caused it."""
    about, controls, (game_id, revision) = about_of(board), TogetherControls(), board.id
    title = _WORDS.title(about)
    if replay:
        in_words = plural(
            "A replay of {game}, {count} move.", "A replay of {game}, {count} moves.", board.moves, game=title
        )
        picture: Upload | None = Upload(replay, f"together-{game_id}.gif", in_words)
    else:
        move, origin = board.last_move or (None, None)
        marks = Marks(move and move.card, origin, board.advice.move if board.advice else None, None)
        picture = show_position(board.position, marks, Preferences(), f"together-{game_id}-{revision}")[1]
    table = [button(in_context("button", "Table"), click_id("table", game_id))] if has_table else []
    is_bad_news = board.ending or (about.news and about.news.kind is not TurnKind.MOVE)
    return Screen(
        title=title,
        text=board_text(board),
        picture=picture,
        colour=GOLD if board.ending is Ending.WON else RED if is_bad_news else GREEN,
        rows=controls.after_the_game(board, about)
        if board.ending
        else controls.in_play(board, about, 0, table),
        private=False,
    )


def destination_screen(board: Board, card: Card) -> Screen:
    choices = [
        button(
            move_words(board.position, move), click_id("together-put", board.id, move), ButtonStyle.primary
        )
        for move in distinct_moves(board.position, card)
    ]
    choices.append(button(in_context("button", "Cancel"), CANCEL))
    rows = [choices[at : at + 2] for at in range(0, len(choices), 2)]
    return Screen(content=_("Where should **{card}** go?", card=card.label), rows=rows)


def too_late_screen(board: Board) -> Screen:
    """Tell a player whose tap played nothing what had happened first."""
    about = about_of(board)
    news = board_text(board) if board.ending or board.advice else _WORDS.prompt(board, about)
    return Screen(content=_("The board had just changed, so your tap did nothing.") + f"\n{news}")


def ending_screen(question: Question, board: BoardId) -> Screen:
    yes, no = answer_labels(question)
    end = button(yes, click_id("together-end", board.game_id, True), ButtonStyle.danger)
    return Screen(content=refusal_words(question), rows=[[button(no, CANCEL), end]])


def rules_screen(preferences: Preferences) -> Screen:
    cards = _(
        "Cards go home by suit from the Ace, build up or down in suit, and fit any empty cell or column."
    )
    rules = [
        *([cards] if preferences.text_board else []),  # or else the picture says it
        _("Nobody moves twice in a row, unless a minute has passed."),
        _(
            "A move that loses the game is taken back, and costs one of three lives. "
            "Its player sits out three moves, or ten minutes."
        ),
        _("A hint needs a second player to ask. After ten minutes with no move, you can ask alone."),
        _("If you play this deal alone later, it counts as played with help."),
    ]
    theme = theme_named(preferences.cards)
    picture = (
        None
        if preferences.text_board
        else Upload(draw_rules(theme), f"rules-{theme}-{language()}.png", cards)
    )
    return Screen(content="\n".join(f"- {rule}" for rule in rules), picture=picture, rows=[[menu_button()]])
