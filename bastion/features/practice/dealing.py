"""Choosing the deal for a practice game."""

from bastion.core.context import Context
from bastion.core.preferences import preferences_of
from bastion.engine.difficulty import Difficulty
from bastion.engine.rules import Variant
from bastion.services.registry import services
from bastion.services.solver import searches


async def random_deal(context: Context, variant: Variant, difficulty: Difficulty | None) -> int:
    preferences = await preferences_of(context.db, context.player.id)
    winnable = preferences.winnable or difficulty is not None  # a deal with no win has no difficulty
    if number := await services(context).deal_stock.take(
        context.player.id, variant, difficulty, winnable=winnable
    ):
        return number
    await context.announce_wait(in_public=preferences.public)
    survey = await services(context).workers.run(
        context.player.id, searches.random_deal, variant, difficulty, winnable
    )
    await services(context).book.add(variant, survey)
    return survey.deal


async def rate(context: Context, variant: Variant, number: int) -> None:
    """Find a numbered deal's difficulty, unless that would mean waiting long behind others' hints."""
    if await services(context).book.stored(variant, number) is None:
        await context.announce_wait(in_public=(await preferences_of(context.db, context.player.id)).public)
        async with context.if_there_is_time(seconds=2):
            await services(context).book.surveyed(context.player.id, variant, number)
