"""What the table registers with the core."""

from bastion.core.feature import Feature
from data import table

TABLE = Feature(export=table.EXPORT, listeners=())
