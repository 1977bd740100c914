"""The model-written phrases of typed_phrases.txt: most are understood, and none is misread."""

from pathlib import Path

from bastion import Position
from tests.words.typing_moves import outcome

# 3♦ and 4♣ can go home. Column 7 and cell b are empty.
TABLE = Position.parse(
    "5HKD7H 6HQH8H 7C9SJS 4D8CQS 6C9C3D KHJC5C - 9DQC4C TC5D6DTD 8STSKC7D8D9HTHJHQDJD KS -"
)


def test_nearly_all_are_understood_and_none_is_misread(language):
    lines = Path(__file__).with_name("typed_phrases.txt").read_text("utf-8").splitlines()
    phrases = [line.split(" | ")[1:] for line in lines if line.startswith(f"{language} | ")]
    wrong = {text: got for meant, text in phrases if (got := outcome(language, text, TABLE)) != meant}
    assert {text: got for text, got in wrong.items() if isinstance(got, str)} == {}
    assert len(wrong) <= 0.05 * len(phrases) and len(phrases) >= 30, list(wrong)
