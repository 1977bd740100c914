"""The buttons and the menu under a board. While a game is in play, they stay where they are."""

from discord import ButtonStyle

from bastion.engine.cards import Card
from bastion.engine.moves import Move, Place
from bastion.engine.notation.choices import other_moves
from bastion.play.game import Game, Kind
from bastion.play.lessons import LESSONS
from bastion.play.rankings import Period
from cogs.kit.clicks import BoardId, click_id
from cogs.kit.screen import MENU_LENGTH, Control, button, menu, option
from cogs.screens.look import Look

MORE_MOVES = "page "


def board_id(game: Game) -> BoardId:
    return BoardId(game.id, game.revision)


def controls(game: Game, look: Look, is_lost: bool) -> list[list[Control]]:
    board = str(board_id(game))
    if game.position.is_won or not game.is_open:
        return _after_the_game(game, board)
    places = _drop_buttons(game, board, look.held) if look.held else _card_buttons(game, board, look)
    last = _holding(game, board, look.held) if look.held else _game_buttons(game, board, is_lost)
    return [
        places[:5],
        places[5:10],
        places[10:] + _turn_buttons(game, board, look),
        [_menu(game, board, look)],
        last,
    ]


def _turn_buttons(game: Game, board: str, look: Look) -> list[Control]:
    free, can_redo = look.held is None, bool(game.history.undone)
    undo = button("Undo", click_id("undo", board), enabled=free and game.history.turns > 0)
    redo = button("Redo", click_id("redo", board), enabled=free and can_redo)
    if look.hint is None:
        return [undo, redo, button("Hint", click_id("hint", board), enabled=free)]
    follow = button("Play hint", click_id("follow", board, look.hint), ButtonStyle.primary)
    # The longer label would wrap the row on a phone, so it takes an idle Redo's room.
    return [undo, redo, follow] if can_redo else [undo, follow]


def _card_buttons(game: Game, board: str, look: Look) -> list[Control]:
    position = game.position
    step = LESSONS[game.deal - 1].guidance(position) if game.kind is Kind.LESSON else None
    buttons = []
    for place in position.places:
        if (card := position.top(place)) is None:
            buttons.append(button(f"({place})", f"idle:{place}", enabled=False))
            continue
        style = ButtonStyle.success if position.fits_home(card) else ButtonStyle.secondary
        if step and card == step[0] and not look.hint:
            style = ButtonStyle.primary
        action = "tap" if game.autoplay else "hold"
        buttons.append(
            button(card.label, f"{action}:{board}:{card}", style, enabled=bool(position.destinations(card)))
        )
    return buttons


def _drop_buttons(game: Game, board: str, held: Card) -> list[Control]:
    destinations = game.position.destinations(held)
    return [
        button(
            card.label if (card := game.position.top(place)) else f"({place})",
            click_id("put", board, Move(held, place)),
            ButtonStyle.primary if place in destinations else ButtonStyle.secondary,
            enabled=place in destinations,
        )
        for place in game.position.places
    ]


def _holding(game: Game, board: str, held: Card) -> list[Control]:
    home = click_id("put", board, Move(held, Place.HOME))
    return [
        button("Home", home, ButtonStyle.success, enabled=game.position.fits_home(held)),
        button("Cancel", click_id("board", game.id)),
    ]


def _menu(game: Game, board: str, look: Look) -> Control:
    choices = [] if look.held else other_moves(game.position, take_back=game.take_back)
    placeholder, more = f"Other moves ({len(choices)})" if choices else "No other moves", []
    if len(choices) > MENU_LENGTH:
        size = MENU_LENGTH - 1
        pages = -(-len(choices) // size)
        page = look.menu_page % pages
        placeholder += f", page {page + 1} of {pages}"
        choices = choices[page * size : (page + 1) * size]
        more = [option("More moves…", f"{MORE_MOVES}{(page + 1) % pages}")]
    options = [option(choice.label, choice.text, choice.detail) for choice in choices]
    return menu(placeholder, click_id("menu", board), options + more)


def _game_buttons(game: Game, board: str, is_lost: bool) -> list[Control]:
    has_begun = not game.history.at_start
    buttons = [button("Restart", click_id("restart", board), enabled=has_begun)]
    if game.kind is Kind.LESSON:
        return [*buttons, button("Leave tutorial", "resume")]
    buttons.append(button("New", click_id("new", board)))
    if game.can_be_reviewed:
        buttons.append(button("Best line", click_id("review", game.id, "best", 0)))
    if game.is_first:
        style = ButtonStyle.secondary if game.has_moved else ButtonStyle.primary
        buttons.append(button("Tutorial", click_id("lesson", 1), style))
    if is_lost and has_begun:  # last, so that its coming and going moves no other button
        buttons.append(button("Rewind", click_id("rewind", board), ButtonStyle.primary))
    return buttons


def _after_the_game(game: Game, board: str) -> list[list[Control]]:
    if game.kind is Kind.LESSON:
        if game.deal < len(LESSONS):
            return [[button("Next lesson", click_id("lesson", game.deal + 1), ButtonStyle.primary)]]
        return [[button("Play a real game", "resume", ButtonStyle.primary)]]
    if game.day:
        retry = [button("Undo", click_id("undo", board)), button("Restart", click_id("restart", board))]
        if game.is_today:
            retry.append(button("Leaderboard", click_id("leaderboard", Period.TODAY)))
    else:
        retry = [button("Play again", click_id("again", game.id))]
    return [
        retry,
        [
            button("Share", click_id("share", game.id), ButtonStyle.success, enabled=game.has_moved),
            button("Review", click_id("review", game.id, "mine", 0)),
            button("New", click_id("new", board), ButtonStyle.primary),
        ],
    ]
