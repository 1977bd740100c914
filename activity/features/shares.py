"""Sharing a result from the table: as text to copy, and in the player's server if it has the daily post."""

from activity.features.base import Asking, TableFeature
from activity.parts import Json, action, button, group, panel
from bastion.core.views import BoardId
from bastion.features.shares.commands import PreviewShare, QueueShare, SeeSharePlace
from bastion.words import _, in_context
from bastion.words.shares import share_text, share_text_in


async def _preview(asking: Asking) -> Json:
    game_id = asking.action.game
    shared = await asking.ask(PreviewShare(BoardId(game_id)))
    post = button(
        in_context("button", "Post in my server"), action("post-share", game=game_id), style="primary"
    )
    groups = [group(None, post)] if await asking.ask(SeeSharePlace()) else []
    return panel(in_context("button", "Share"), [], *groups) | {"copy": share_text(shared)}


async def _post(asking: Asking) -> Json:
    shared, place = await asking.ask(QueueShare(BoardId(asking.action.game), asking.language, share_text_in))
    done = (
        _("It is on its way to the thread under the daily post.")
        if place.is_thread
        else _("It is on its way to the channel of the daily post.")
    )
    return panel(in_context("button", "Share"), [done]) | {"copy": share_text(shared)}


FEATURE = TableFeature(panels={"share": _preview, "post-share": _post})
