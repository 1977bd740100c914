"""Days, written in the reader's language and read as people write them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from bastion.engine.notation.plain import plain
from bastion.words import ENGLISH, _, in_context, language, speaking

_LONGEST, _MOST_WORDS = 100, 10
_YEAR_FIRST = ("hu", "ja", "ko", "lt", "zh-CN", "zh-TW")
_MONTH_FIRST = ("en-US", *_YEAR_FIRST)


class UnreadableDay(ValueError):
    """Its text is for the player, in their language."""


class _Meaning(NamedTuple):
    kind: Literal["number", "month", "weekday", "last", "nothing"]
    value: int = 0


def day_name(day: date) -> str:
    weekday, month = _short_weekdays()[day.weekday()], _short_months()[day.month - 1]
    return _("{weekday} {day} {month} {year}", weekday=weekday, day=day.day, month=month, year=day.year)


def short_day_name(day: date) -> str:
    weekday, month = _short_weekdays()[day.weekday()], _short_months()[day.month - 1]
    return _("{weekday} {day} {month}", weekday=weekday, day=day.day, month=month)


def month_name(day: date) -> str:
    return _("{month} {year}", month=_months()[day.month - 1], year=day.year)


def read_day(text: str, today: date, locale: str) -> date:
    """With no year, or no month, it is the latest such day up to today. English is read in every language."""
    words = re.findall(r"\d+|[^\W\d]+", plain(text)) if len(text) <= _LONGEST else []
    days = set()
    if 0 < len(words) <= _MOST_WORDS:
        with suppress(ValueError):
            return date.fromisoformat(plain(text).upper())
        if (back := _days_back(" ".join(words))) is not None:
            return today - timedelta(days=back)
        meanings = [_meanings(word) for word in words]
        days = {found for reading in product(*meanings) for found in _days(reading, today, locale)}
    fitting = sorted({day for day, fits_weekday in days if fits_weekday})
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        one, other = map(day_name, fitting[:2])
        raise UnreadableDay(
            _("That could be `{one}` or `{other}`. Send the one you mean.", one=one, other=other)
        )
    if days:
        raise UnreadableDay(_("That date is `{day}`. Check the day of the week.", day=day_name(max(days)[0])))
    raise UnreadableDay(
        _("Give the day as `yesterday` or like `{day}`.", day=day_name(today - timedelta(days=1)))
    )


def _days_back(text: str) -> int | None:
    for phrase, back in _relative_days(language()).items():
        if match := re.fullmatch(phrase, text):
            return int(match[1]) if back is None else back
    return None


def _meanings(word: str) -> set[_Meaning]:
    if word.isdecimal():
        return {_Meaning("number", int(word))}
    names = _names(language())
    return {meaning for name, meaning in names if name == word} or {
        meaning for name, meaning in names if _is_short_for(word, name)
    }


def _is_short_for(word: str, name: str) -> bool:
    """Tell whether a word is the name's start, or the name with another ending, as grammar may want."""
    return (len(word) >= 3 and name.startswith(word)) or (len(word) >= 5 and name[:-1] == word[:-1])


def _days(reading: tuple[_Meaning, ...], today: date, locale: str) -> Iterator[tuple[date, bool]]:
    """Return the day that some words name, if any, and whether the weekday among them is right."""
    numbers, months, weekdays, last = (
        [value for kind, value in reading if kind == wanted]
        for wanted in ("number", "month", "weekday", "last")
    )
    if len(months) > 1 or len(weekdays) > 1:
        return
    if weekdays and not numbers and not months:
        yield today - timedelta(days=(today.weekday() - weekdays[0]) % 7 or 7 * bool(last)), True
    for order in _orders(numbers, bool(months), locale):
        parts = dict(zip(order, numbers, strict=True))
        if day := _latest(today, parts["d"], months[0] if months else parts.get("m"), parts.get("y")):
            yield day, not weekdays or day.weekday() == weekdays[0]
            return


def _orders(numbers: list[int], has_month: bool, locale: str) -> list[str]:
    """Return what the numbers may stand for, likeliest first."""
    orders = ["d", "md", "dm", "mdy", "dmy"] if locale in _MONTH_FIRST else ["d", "dm", "md", "dmy", "mdy"]
    if numbers and (numbers[0] > 31 or (len(numbers) == 3 and locale in _YEAR_FIRST and numbers[2] <= 31)):
        orders = ["ymd"]
    if has_month:
        orders = [order.replace("m", "") for order in orders]
    return [order for order in orders if len(order) == len(numbers)]


def _latest(today: date, day: int, month: int | None, year: int | None) -> date | None:
    if year is not None:
        years = [year + 2000 if year < 100 else year]
    else:
        years = [today.year - back for back in range(9)]  # far enough for a 29 February
    for a_year, a_month in product(years, range(12, 0, -1) if month is None else [month]):
        with suppress(ValueError, OverflowError):
            if (found := date(a_year, a_month, day)) <= today or year is not None:
                return found
    return None


@cache
def _names(code: str) -> frozenset[tuple[str, _Meaning]]:
    names = set()
    for each in {ENGLISH, code}:
        with speaking(each):
            for months in (_months(), _short_months(), _other_months()):
                names |= {(name, _Meaning("month", number)) for number, name in enumerate(months, start=1)}
            for weekdays in (_weekdays(), _short_weekdays()):
                names |= {(name, _Meaning("weekday", number)) for number, name in enumerate(weekdays)}
            for words, meaning in (
                (in_context("typed in a date", "first"), _Meaning("number", 1)),
                (in_context("typed before or after a weekday", "last"), _Meaning("last")),
                (in_context("ignored in a date", "the, of, on, st, nd, rd, th, daily"), _Meaning("nothing")),
            ):
                names |= {(word, meaning) for word in _listed(words)}
    return frozenset((plain(name).strip("."), meaning) for name, meaning in names)


@cache
def _relative_days(code: str) -> dict[str, int | None]:
    """Return patterns, and how many days back each means. With None, the pattern catches the number."""
    patterns = {}
    for each in (code, ENGLISH):
        with speaking(each):
            for phrases, back in (
                (in_context("typed as a day", "tomorrow"), -1),
                (in_context("typed as a day", "today"), 0),
                (in_context("typed as a day", "yesterday"), 1),
                (in_context("typed as a day", "day before yesterday, the day before yesterday"), 2),
                (in_context("typed as a day", "{count} days ago, {count} day ago", count=0), None),
            ):
                for phrase in _listed(phrases):
                    patterns[" ".join(re.findall(r"\w+", plain(phrase))).replace("0", r"(\d{1,4})")] = back
    return patterns


def _months() -> list[str]:
    return _listed(
        _("January, February, March, April, May, June, July, August, September, October, November, December")
    )


def _other_months() -> list[str]:
    return _listed(
        in_context(
            "another way to type each, as after a day's number",
            "January, February, March, April, May, June, "
            "July, August, September, October, November, December",
        )
    )


def _short_months() -> list[str]:
    return _listed(_("Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec"))


def _weekdays() -> list[str]:
    return _listed(_("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday"))


def _short_weekdays() -> list[str]:
    return _listed(_("Mon, Tue, Wed, Thu, Fri, Sat, Sun"))


def _listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",")]
