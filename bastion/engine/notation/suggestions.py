"""What a player who is part-way through typing might mean."""

import re

from bastion.engine.aids import Aids
from bastion.engine.errors import MoveError
from bastion.engine.history import History
from bastion.engine.notation.choices import other_moves, taps
from bastion.engine.notation.plain import plain
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary
from bastion.engine.phrases import Translate

_AS_LETTERS = str.maketrans("♣♦♥♠", "cdhs", " ")


def suggest(
    history: History, typed: str, aids: Aids, vocabulary: Vocabulary = ENGLISH, translate: Translate = str
) -> list[str]:
    """Return whole texts that can be played, each of which carries on from what was typed."""

    def after(text: str) -> History | None:
        try:
            return play_text(history, text, aids, vocabulary)
        except MoveError:
            return None

    def next_moves(game: History) -> list[tuple[str, str]]:
        choices = taps(game.position) + other_moves(game.position, take_back=aids.take_back)
        return [(choice.request.words(translate), choice.text) for choice in choices]

    typed = typed.strip()
    cut = max(typed.rfind(","), typed.rfind(";")) + 1
    done, partial = typed[:cut], _bare(typed[cut:])
    whole = after(typed) if partial else None
    suggestions = [typed] if whole else []
    if before := after(done) if done else history:
        suggestions += [
            f"{done} {words}".strip()
            for words, text in next_moves(before)
            if _bare(words).startswith(partial) or _bare(text).startswith(partial)
        ]
    if whole:
        suggestions += [f"{typed}, {words}" for words, _ in next_moves(whole)]
    return list(dict.fromkeys(suggestions))


def _bare(text: str) -> str:
    return re.sub(r"^t(?=[cdhs])", "10", plain(text).translate(_AS_LETTERS))
