"""What a screen reader is told. It would read 10♥ as "10 black heart suit", so cards go by their names."""

import re
from typing import cast

from activity.parts import Json, plain
from bastion.core.views import Board
from bastion.engine.cards import DECK
from bastion.engine.errors import IllegalMove
from bastion.engine.moves import count_moves
from bastion.words import _, plural
from bastion.words.moves import card_name, turn_words

_BY_LABEL = {card.label: card for card in DECK}
_LABEL = re.compile("(?:10|[A2-9JQK])[♣♦♥♠]")


def refused(reason: str) -> Json:
    return {"refused": plain(reason), "said": spoken([plain(reason)])}


def spoken(sentences: list[str]) -> str:
    text = " ".join(each if each[-1] in ".!?…" else f"{each}." for each in sentences if each)
    return _LABEL.sub(lambda label: card_name(_BY_LABEL[label[0]]), text)


def of_change(before: Board | None, board: Board, scene: Json) -> str:
    note = [str(scene.get("headline", "")), *cast(list[str], scene["lines"])]
    if before and before.id.game_id == board.id.game_id:
        if before.position == board.position:
            return spoken(note)
        if _is_one_turn_on(before, board):
            return spoken([*_turn(before, board), *note])
        if _is_one_turn_on(board, before):
            return spoken([_("Undone: {move}", move=turn_words(board.position, before.last_turn)), *note])
    return spoken([str(scene["title"]), *cast(list[str], scene["facts"]), *note])


def _is_one_turn_on(earlier: Board, later: Board) -> bool:
    try:
        return earlier.position.play_all(later.last_turn, take_back=True) == later.position
    except IllegalMove:
        return False


def _turn(before: Board, board: Board) -> list[str]:
    turn = board.last_turn
    sentences = [turn_words(before.position, turn)]
    if collected := len(turn) - (count_moves(turn) or 1):
        sentences.append(plural("{count} card went home.", "{count} cards went home.", collected))
    return sentences
