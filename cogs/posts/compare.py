"""Replaced by Results."""

from cogs.kit.cog import BastionCog


class CompareCog(BastionCog):
    pass
