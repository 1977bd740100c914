from datetime import date, timedelta
from random import Random

import pytest

from bastion.words import decimal, language_for, number, percent, speaking
from bastion.words.days import UnreadableDay, day_name, month_name, read_day

TODAY = date(2026, 12, 25)  # a Friday
EVE = date(2026, 12, 24)

# fmt: off
WAYS_TO_SAY_THE_24TH = {
    "en-US": ["yesterday", " Yesterday! ", "2026-12-24", "20261224", "2026-W52-4", "Dec 24", "24/12", "12/24",
              "12/24/26", "24.12.2026", "2026/12/24", "December 24th, 2026", "the 24th of December", "24th",
              "thursday", "Thurs", "last Thursday", "1 day ago",
              "`Thu 24 Dec 2026`", "２４ Ｄｅｃ", "24-Dec-26"],
    "es-419": ["ayer", "24 de diciembre", "jueves, 24 de diciembre de 2026", "el jueves pasado",
               "hace 1 dia"],
    "pt-BR": ["ontem", "24 de dezembro de 2026", "quinta-feira", "quinta, 24/12", "dia 24", "há 1 dia"],
    "de": ["gestern", "24.12.", "am 24. Dezember", "Donnerstag, den 24.12.26", "Do", "vor 1 Tag"],
    "fr": ["hier", "24 décembre", "le 24 decembre 2026", "jeudi dernier", "il y a 1 jour"],
    "ru": ["вчера", "24 декабря", "24-го декабря 2026 г.", "в четверг", "1 день назад", "24.12.2026"],
    "ja": ["26/12/24", "12/24"],
}
# fmt: on


def read(text, locale="en-GB"):
    with speaking(language_for(locale)):
        return read_day(text, TODAY, locale)


@pytest.mark.parametrize("locale", WAYS_TO_SAY_THE_24TH)
def test_a_day_is_read_as_people_write_it(locale):
    texts = [*WAYS_TO_SAY_THE_24TH[locale], "yesterday", "Thu 24 Dec 2026", "2026-12-24"]
    assert {text: read(text, locale) for text in texts} == dict.fromkeys(texts, EVE)


@pytest.mark.parametrize(
    ("text", "locale", "day"),
    [
        ("05/06", "en-US", "2026-05-06"), ("05/06", "en-GB", "2026-06-05"), ("05.06.26", "de", "2026-06-05"),
        ("friday", "en-GB", "2026-12-25"), ("last friday", "en-GB", "2026-12-18"),
        ("dec 26", "en-GB", "2025-12-26"), ("31st", "en-GB", "2026-10-31"), ("29 feb", "en-GB", "2024-02-29"),
        ("1er mai", "fr", "2026-05-01"), ("1º de maio", "pt-BR", "2026-05-01"),
        ("avant-hier", "fr", "2026-12-23"),
        ("primero de mayo", "es-ES", "2026-05-01"), ("3 ago", "es-ES", "2026-08-03"),
        ("в прошлую среду", "ru", "2026-12-23"), ("3 Maerz", "de", "2026-03-03"),
        ("tomorrow", "de", "2026-12-26"),
    ],
)  # fmt: skip
def test_what_is_left_out_is_filled_in(text, locale, day):
    assert read(text, locale) == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("text", "locale", "said"),
    [
        ("Mon 24 Dec 2026", "en-GB", "That date is `Thu 24 Dec 2026`"),
        ("3 jui", "fr", "`mer. 3 juin 2026` ou `ven. 3 juil. 2026`"),
        *(
            (text, "en-GB", "like `Thu 24 Dec 2026`")
            for text in (
                "",
                "soon",
                "31/02/2026",
                "13/13",
                "December",
                "Dec 2026",
                "1 2 3 4",
                "9" * 5000,
                "0",
            )
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_day_that_is_unclear_says_why(text, locale, said):
    with pytest.raises(UnreadableDay) as error:
        read(text, locale)
    assert said in str(error.value)


def test_every_day_can_be_typed_back(language):
    for day in (TODAY - timedelta(days=back) for back in range(367)):
        assert read_day(day_name(day), TODAY, "en-US") == read_day(day_name(day), TODAY, language) == day


def test_any_text_is_a_day_or_is_refused(language):
    random = Random(language)
    pieces = [
        *" ".join(text for texts in WAYS_TO_SAY_THE_24TH.values() for text in texts).split(),
        "9" * 30,
        "²",
    ]
    for _ in range(400):
        text = random.choice(" /.").join(random.choices(pieces, k=random.randint(1, 5)))
        try:
            assert isinstance(read_day(text, TODAY, language), date)
        except UnreadableDay as error:
            assert "`" in str(error)


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("en", "Thu 24 Dec 2026 | December 2026 | 11,982 | 1,234.5 | 84%"),
        ("de", "Do., 24. Dez. 2026 | Dezember 2026 | 11.982 | 1.234,5 | 84\u00a0%"),
        ("ru", "чт, 24 дек. 2026 | декабрь 2026 | 11\u00a0982 | 1\u00a0234,5 | 84\u00a0%"),
    ],
)
def test_dates_and_numbers_are_written_as_the_language_does(code, written):
    with speaking(code):
        assert (
            " | ".join([day_name(EVE), month_name(EVE), number(11982), decimal(1234.5), percent(0.844)])
            == written
        )
