"""What happens at the table."""

from dataclasses import dataclass

from bastion.core.events import Event


@dataclass(frozen=True, slots=True)
class CompanyChanged(Event):
    """Someone has come to a group's table, left it, or picked up or put down a card."""

    group_id: int
