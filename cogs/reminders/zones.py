"""The time zones that a player can choose with no typing."""

from datetime import datetime

from bastion.core.days import Zone
from bastion.words import _, later
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, menu, option

# A select holds 25 options, so each has one large city for each clock in its part of the world.
ZONES = {
    later("Time zone: the Americas"): """
        Pacific/Honolulu America/Anchorage America/Los_Angeles America/Vancouver America/Phoenix
        America/Denver America/Mexico_City America/Guatemala America/Chicago America/Bogota America/Lima
        America/Havana America/New_York America/Toronto America/Caracas America/Santo_Domingo America/Halifax
        America/Santiago America/St_Johns America/Buenos_Aires America/Sao_Paulo America/Nuuk
    """,
    later("Time zone: Europe, Africa"): """
        UTC Atlantic/Azores Atlantic/Cape_Verde Africa/Accra Europe/London Europe/Lisbon Africa/Casablanca
        Africa/Lagos Europe/Madrid Europe/Paris Europe/Berlin Europe/Rome Europe/Warsaw Africa/Johannesburg
        Africa/Cairo Europe/Athens Europe/Helsinki Europe/Kyiv Africa/Nairobi Europe/Istanbul Europe/Moscow
        Europe/Samara
    """,
    later("Time zone: Asia, Oceania"): """
        Asia/Jerusalem Asia/Riyadh Asia/Tehran Asia/Dubai Asia/Kabul Asia/Karachi Asia/Yekaterinburg
        Asia/Kolkata Asia/Kathmandu Asia/Dhaka Asia/Yangon Asia/Jakarta Asia/Novosibirsk Asia/Shanghai
        Asia/Manila Australia/Perth Asia/Seoul Asia/Tokyo Australia/Darwin Australia/Adelaide
        Australia/Brisbane Australia/Sydney Pacific/Noumea Pacific/Fiji Pacific/Auckland
    """,
}


def zone_menus(now: datetime) -> list[Control]:
    """Return a select for each part of the world. A zone shows its time, by which people tell them apart."""
    return [
        menu(
            _(region),
            click_id("reminder-zone", number),
            [option(f"{name} · {now.astimezone(Zone(name).clock):%H:%M}", name) for name in names.split()],
        )
        for number, (region, names) in enumerate(ZONES.items())
    ]
