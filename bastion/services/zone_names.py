"""Finding a time zone from what people type: its name, a city, a country, an abbreviation or an offset."""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bastion.core.refusals import Refusal, RefusalCode
from bastion.engine.notation.plain import plain

_LONGEST, _MOST_CHOICES = 100, 8
# Offered first, and chosen among zones that keep the same time.
_WELL_KNOWN = [
    "UTC",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "America/Sao_Paulo",
    "America/Mexico_City",
    "America/Argentina/Buenos_Aires",
    "America/Bogota",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Paris",
    "Europe/Madrid",
    "Europe/Athens",
    "Europe/Moscow",
    "Africa/Lagos",
    "Africa/Johannesburg",
    "Asia/Dubai",
    "Asia/Kolkata",
    "Asia/Jakarta",
    "Asia/Shanghai",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
    "Pacific/Auckland",
]
# Large cities that no zone is named after, and other languages' names for some that are.
_OTHER_NAMES = {
    "America/New_York": "eastern, nyc, boston, miami, atlanta, washington dc, nueva york, nova york",
    "America/Chicago": "central, dallas, houston, austin, minneapolis",
    "America/Denver": "mountain",
    "America/Los_Angeles": "pacific, portland, la, san francisco, san diego, seattle, las vegas, california",
    "America/Toronto": "ottawa, quebec",
    "America/Mexico_City": "cdmx, ciudad de mexico, guadalajara",
    "America/Sao_Paulo": "rio, rio de janeiro, brasilia, belo horizonte, porto alegre, curitiba, brt",
    "Europe/London": "uk, england, united kingdom, manchester, edinburgh, londres",
    "Europe/Lisbon": "lisboa, porto",
    "Europe/Madrid": "barcelona, valencia, sevilla",
    "Europe/Paris": "lyon, marseille",
    "Europe/Berlin": "munich, munchen, hamburg, frankfurt, cologne, koln, deutschland",
    "Europe/Vienna": "wien",
    "Europe/Rome": "roma, milan, milano",
    "Europe/Moscow": "москва, moskau, moscou, saint petersburg, st petersburg, санкт-петербург",
    "Africa/Johannesburg": "cape town",
    "Asia/Dubai": "abu dhabi",
    "Asia/Kolkata": "delhi, new delhi, mumbai, bangalore, bengaluru, chennai",
    "Asia/Ho_Chi_Minh": "hanoi, ho chi minh city",
    "Asia/Shanghai": "beijing, shenzhen, guangzhou",
    "Asia/Tokyo": "osaka, kyoto",
    "Pacific/Auckland": "wellington",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?:[:.]?(\d\d))?")


def read_zone(text: str, year: int) -> str:
    """Refuse a text that could mean zones with different times, naming them."""
    fitting = _fitting(text := text.partition("·")[0], year)  # a suggestion can be sent with its time
    if len(fitting) == 1:
        return fitting[0]
    if choices := fitting or _unlike(suggest_zones(text, year), year):
        raise Refusal(RefusalCode.WHICH_ZONE, zones=choices[:_MOST_CHOICES])
    raise Refusal(RefusalCode.NO_SUCH_ZONE)


def suggest_zones(text: str, year: int) -> list[str]:
    """Suggest zones, the likeliest first."""
    if len(text) > _LONGEST:
        return []
    if not (typed := _key(text)):
        return _WELL_KNOWN if not text.strip() else []
    names = _names(year)
    begun = {zone for name in names if f" {typed}" in f" {name}" for zone in names[name]}
    found = [*_fitting(text, year), *sorted(begun, key=_renown)]
    return list(
        dict.fromkeys(found or (names[name][0] for name in get_close_matches(typed, names, cutoff=0.8)))
    )


def _fitting(text: str, year: int) -> list[str]:
    if len(text) > _LONGEST:
        return []
    if offset := _OFFSET.fullmatch(plain(text)):
        sign, hours, minutes = offset.groups("0")
        return _at_offset(int(sign + "1") * timedelta(hours=int(hours), minutes=int(minutes)), year)
    names, typed = _names(year), _key(text)
    for name in (typed, re.sub(r" (standard |daylight )?time$| city$", "", typed)):
        if name in names:
            return _unlike(names[name], year)
    # As in "Paris, France".
    first, *others = (names.get(_key(part), []) for part in text.split(","))
    return _unlike([zone for zone in first if all(zone in other or not other for other in others)], year)


def _at_offset(offset: timedelta, year: int) -> list[str]:
    hours, rest = divmod(offset, timedelta(hours=1))
    if not rest and -12 <= hours <= 14:
        return [f"Etc/GMT{-hours:+}" if hours else "UTC"]  # these names have the opposite sign
    return _unlike([zone for zone in _countries() if offset in _offsets(zone, year)], year)


def _unlike(zones: list[str], year: int) -> list[str]:
    """Keep one zone for each different time."""
    by_time: dict[object, str] = {}
    for zone in sorted(zones, key=_renown):
        by_time.setdefault(_offsets(zone, year), zone)
    return list(by_time.values())


def _renown(zone: str) -> tuple[int, bool, str]:
    return (
        (_WELL_KNOWN.index(zone) if zone in _WELL_KNOWN else len(_WELL_KNOWN)),
        zone not in _countries(),
        zone,
    )


def _key(text: str) -> str:
    return " ".join(re.findall(r"\w+|[+-](?=\d)", plain(text)))


@cache
def _names(year: int) -> dict[str, list[str]]:
    names, country_names = defaultdict(list), {row[0]: row[1] for row in _table("iso3166.tab")}
    for zone, country in _countries().items():
        seasons = (datetime(year, month, 15, tzinfo=ZoneInfo(zone)).tzname() or "" for month in (1, 7))
        for name in {country_names[country], *filter(str.isalpha, seasons)}:
            names[_key(name)].append(zone)
    every_zone = files("tzdata").joinpath("zones").read_text("utf-8").replace("Factory", "").split()
    for zone in every_zone:
        if "/" in zone and not zone.startswith("Etc/"):
            names[_key(zone.rpartition("/")[2])].append(zone)
    for zone, others in _OTHER_NAMES.items():
        names.update({_key(name): [zone] for name in others.split(", ")})
    # A name with no region, such as EST, is kept only for old programs, and says less than it seems to.
    in_full = {_key(zone): [zone] for zone in every_zone if "/" in zone or _key(zone) not in names}
    return {**names, **in_full, "utc": ["UTC"], "gmt": ["UTC"]}


@cache
def _countries() -> dict[str, str]:
    """Return the country code of each zone that is in use."""
    return {zone: country for country, _, zone, *_ in _table("zone.tab")}


@cache
def _offsets(zone: str, year: int) -> tuple[timedelta | None, ...]:
    start = datetime(year, 1, 1, tzinfo=UTC)
    return tuple((start + timedelta(weeks=week)).astimezone(ZoneInfo(zone)).utcoffset() for week in range(53))


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
