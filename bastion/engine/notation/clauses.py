"""A sentence's words, put in the order that the grammar reads: source, target, verb."""

from itertools import groupby

from bastion.engine.cards import Card
from bastion.engine.errors import InvalidMove
from bastion.engine.moves import Place
from bastion.engine.notation.words import Number, Sign, Vague, Word
from bastion.engine.phrases import Objection

VERBS = (Sign.PARK, Sign.COLLECT, Sign.MOVE)
BREAKS = (Sign.BREAK, Sign.AND)
TO = (Sign.TO, Sign.ON)


def in_plain_order(words: list[Word]) -> list[Word]:
    """End each clause with a break. Verbs are kept only in a text where one of them names a place."""
    keeps_verbs = Sign.PARK in words or Sign.COLLECT in words
    clauses: list[tuple[list[Word], set[Word]]] = []
    joint: list[Word] = []
    for is_break, group in groupby(words, lambda word: word in BREAKS):
        clause = list(group)
        if is_break:
            joint = clause
            continue
        if joint == [Sign.AND] and clauses and _may_share_a_target(clauses[-1][0], clause):
            raise InvalidMove(Objection.NO_TARGET, card=clauses[-1][0][0])
        verbs: set[Word] = {word for word in clause if word in VERBS}
        clause = _source_first(_without_padding([word for word in clause if word not in VERBS]))
        if clauses and (_only_says_where(clause) or (verbs and not clause)):
            clauses[-1][0].extend(clause)  # "take 7♥, and put on 8♥"
            clauses[-1][1].update(verbs)
        else:
            clauses.append((clause, verbs))
    ordered: list[Word] = []
    for clause, verbs in clauses:
        ordered += [*clause, *[verb for verb in VERBS if keeps_verbs and verb in verbs][:1], Sign.BREAK]
    return ordered


def is_a_card(word: Word) -> bool:
    return isinstance(word, Card) or (isinstance(word, Vague) and isinstance(word.meanings[0], Card))


def is_a_target(word: Word) -> bool:
    return not isinstance(word, Sign) or word in (Sign.ANY_CELL, Sign.ANY_EMPTY)


def _may_share_a_target(one: list[Word], other: list[Word]) -> bool:
    """Tell whether the clauses are like "7♥ and 8♥ to column 3", where the first card
    may not be just tapped.
    """
    match one, other:
        case [card], [other_card, following, *_] if is_a_card(card) and is_a_card(other_card):
            return following in TO or following is Place.HOME
    return False


def _without_padding(clause: list[Word]) -> list[Word]:
    """Drop the first of two prepositions, and the word "run" beside the card that starts one."""
    kept: list[Word] = []
    for at, word in enumerate(clause):
        doubled = word in TO and any(following in TO for following in clause[at + 1 : at + 2])
        names_a_run = word is Sign.RUN and any(map(is_a_card, clause[max(at - 1, 0) : at + 3]))
        if not doubled and not names_a_run:
            kept.append(word)
    return kept


def _source_first(clause: list[Word]) -> list[Word]:
    match clause:
        case [Sign.TO | Sign.ON as to, target, source] if is_a_target(target) and is_a_card(source):
            return [source, to, target]  # "на 8♥ положи 7♥"
        case [Place() as home, source] if home is Place.HOME and is_a_card(source):
            return [source, home]
        case [Place() as a, source, Sign.TO | Sign.ON, *_] if a is Place.CELL_A and is_a_card(source):
            return clause[1:]  # English "a", or Russian "а" for "and"
        case [source, Sign.FROM, beneath, *rest] if is_a_card(source) and is_a_card(beneath):
            return [source, *rest]  # "take 8♥ off 7♥"
        case [Sign.FROM, Place() | Number() | Sign.ANY_CELL as origin, source, *rest] if is_a_card(source):
            return [source, Sign.FROM, origin, *rest]  # "aus Zelle a die Herz 7"
        case [Sign.TO, Place() | Number() | Sign.ANY_CELL as origin, target, *rest] if (
            target in TO or target is Place.HOME
        ):
            return [Sign.FROM, origin, target, *rest]  # "the card in column 3 to 5"
    return clause


def _only_says_where(clause: list[Word]) -> bool:
    match clause:
        case [Sign.TO | Sign.ON, *_] | [Place.HOME | Sign.ANY_CELL | Sign.ANY_EMPTY]:
            return not isinstance(clause[0], Card)  # as numbers, home and Q♣ are equal
    return False
