import re

import pytest

from bastion import Idea, Move, Position, deal, solve
from bastion.engine.puzzles import (
    Cost,
    Proof,
    advise,
    explain,
    judge_miss,
    puzzle_at,
    walk_through,
    warm_ups,
)
from bastion.words import reasons as words
from tests.engine.puzzles.test_puzzles import STARTER, on_shortest_wins
from tests.engine.puzzles.test_teaching import SAMPLE, wrong_moves

SMALL = puzzle_at(Position.parse("TD KC 6S5S4S 3S 9DQSJSTS9S KD KS 2SJC7SQDJD - - 8S QC"))


def answer(move, misses):
    return words.miss_lines(judge_miss(SMALL, SMALL.position, Move.parse(move)), misses)


def test_three_misses_give_the_aim_then_the_card_then_the_move():
    assert answer("8S>5", 1) == [
        "❌ Not **8♠ on 9♠**. That still wins, but takes 4 moves, not 3.",
        "Aim to free **J♣**. In its way: J♦, Q♦, 7♠.",
    ]
    assert answer("8S>5", 2)[1] == "The card to move is **J♦**."
    assert answer("JD>1", 2)[1] == "**J♦** is the right card, but not there."
    assert answer("JD>1", 2)[0].endswith("It buries 10♦, which has to go home first.")
    assert answer("8S>5", 3)[1] == (
        "That's three misses, so I played **J♦ to column 9**. That card was in the way of J♣. "
        "On 10♦ it would have to move again."
    )


def test_right_moves_say_what_they_achieved():
    assert [words.right_words(reason) for reason in walk_through(SMALL)] == [
        "✅ Right. 2 cards are left on J♣.",
        "✅ Right. 1 card is left on J♣.",
        "✅ Right. That frees J♣, and 20 cards go home.",
    ]


@pytest.mark.parametrize(
    ("cost", "phrase"),
    [
        (Cost(Proof.EXACT, 9), "still wins, but takes 9 moves"),
        (Cost(Proof.WINS, 9), "still wins, but takes at least 9 moves"),
        (Cost(Proof.AT_LEAST, 9), "If that wins at all, it takes at least 9 moves"),
        (Cost(Proof.LOST, None), "cannot be won"),
    ],
)
def test_a_cost_claims_what_was_proven(cost, phrase):
    assert phrase in words.cost_words(cost, 7)


def test_every_miss_has_a_cost_and_the_second_names_a_right_card():
    for each in SAMPLE[:12]:
        for position, _ in on_shortest_wins(each):
            for move in wrong_moves(each, position)[::4]:
                miss = judge_miss(each, position, move)
                first, second, third = (words.miss_lines(miss, misses) for misses in (1, 2, 3))
                assert re.search(r"takes (at least )?\d+ moves|cannot be won", first[0])
                assert f"**{miss.advice.aim.card.label}**" in first[1]
                assert f"**{advise(each, position).move.card.label}**" in second[1]
                assert max(len(" ".join(lines)) for lines in (first, second, third)) < 300


def test_every_step_has_a_caption_and_an_achievement():
    for each in STARTER.values():
        for reason in walk_through(each):
            assert words.why_words(reason) and words.right_words(reason) != "✅ Right."
    for reason in explain(deal(2), solve(deal(2), "quick").moves):
        assert words.caption_words(reason).startswith(reason.move.card.label)


def test_every_idea_has_words_and_a_warm_up_names_only_its_own_cards():
    assert len({words.idea_words(idea) for idea in Idea}) == len(Idea)
    for basic, each in warm_ups():
        named = set(re.findall(r"\w+[♣♦♥♠]", words.warm_up_words(basic)))
        assert named and named <= {card.label for column in each.position.columns for card in column}
