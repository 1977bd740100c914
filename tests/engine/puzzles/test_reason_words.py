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
from bastion.features.puzzles.views import Miss
from bastion.words import reasons as words
from bastion.words.clues import miss_lines
from tests.engine.puzzles.claims import (
    SAMPLE,
    STARTER,
    on_shortest_wins,
    wrong_moves,
)

SMALL = puzzle_at(Position.parse("TD KC 6S5S4S 3S 9DQSJSTS9S KD KS 2SJC7SQDJD - - 8S QC"))


def answer(move, misses):
    first = judge_miss(SMALL, SMALL.position, Move.parse("8S>5"))
    return miss_lines(Miss(judge_miss(SMALL, SMALL.position, Move.parse(move)), misses, first.nudge))


def test_three_misses_give_a_nudge_then_the_cards_then_the_move():
    verdict, nudge = answer("8S>5", 1)
    assert verdict == (
        "❌ Not **8♠ on 9♠**. That still wins, but takes 4 moves, not 3. "
        "It spends a move on a card that can stay where it is."
    )
    assert nudge == "💡 The suit to move: **♣** or **♦**."
    assert answer("KS>9", 2)[1:] == [nudge, "💡 Aim to free J♣. The card to move is **J♦**."]
    assert answer("JD>1", 2)[2] == "💡 Aim to free J♣. **J♦** is the right card, but not there."
    assert answer("JD>1", 2)[0].endswith("It buries 10♦, which has to go home first.")
    assert answer("8S>5", 3)[1] == (
        "That's three misses, so I played **J♦ to column 9**. That card was in the way of J♣. "
        "On 10♦ it would have to move again."
    )


def test_praise_names_only_cards_that_have_gone_home():
    assert words.right_words(walk_through(SMALL)[-1]) == "✅ Right. That frees J♣, and 20 cards go home."
    for each in SAMPLE:
        for reason in walk_through(each):
            named = set(re.findall(r"\w+[♣♦♥♠]", words.right_words(reason)))
            assert named <= {card.label for card in reason.home} and bool(named) == bool(reason.home)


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


def test_every_miss_has_a_cost_and_only_the_second_names_a_right_card():
    for each in SAMPLE[:12]:
        for position, _ in on_shortest_wins(each):
            card = advise(each, position).move.card
            for move in wrong_moves(each, position)[::4]:
                wrong = judge_miss(each, position, move)
                first, second, third = (miss_lines(Miss(wrong, misses, wrong.nudge)) for misses in (1, 2, 3))
                assert re.search(r"takes (at least )?\d+ moves|cannot be won", first[0])
                assert card.label not in " ".join(first[1:])
                assert card in (move.card, position.top(move.to)) or card.label not in first[0]
                assert second[1:-1] == first[1:] and f"**{card.label}**" in second[-1]
                assert wrong.advice.aim.card.label in second[-1]
                assert max(len(" ".join(lines)) for lines in (first, second, third)) < 330


def test_every_step_has_a_caption():
    for each in STARTER.values():
        assert all(map(words.why_words, walk_through(each)))
    for reason in explain(deal(2), solve(deal(2), "quick").moves):
        assert words.caption_words(reason).startswith(reason.move.card.label)


def test_every_idea_has_words_and_a_warm_up_names_only_its_own_cards():
    assert len({words.idea_words(idea) for idea in Idea}) == len(Idea)
    for basic, each in warm_ups():
        named = set(re.findall(r"\w+[♣♦♥♠]", words.warm_up_words(basic)))
        assert named and named <= {card.label for column in each.position.columns for card in column}
