"""What one table is showing, and the commands that it sends for its player."""

from collections.abc import Callable

from activity.game_scene import board_scene
from activity.limits import ConcurrencyLimit
from activity.parts import Json
from activity.scenes import announcements
from bastion.core.command import Command, View
from bastion.core.commands.moves import Peek, Show
from bastion.core.door import Door
from bastion.core.preferences import Preferences
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Board, BoardId
from bastion.features.practice.commands.games import Resume
from bastion.features.table.commands import InSession
from bastion.features.table.views import TableSession
from bastion.features.together.refusals import TogetherRefusal
from bastion.words import _, language_for, speaking
from bastion.words.boards import prompt
from bastion.words.refusals import refusal_words
from renderer.as_preferred import theme_named

_NO_CURRENT_GAME = (
    RefusalCode.NO_GAME,
    RefusalCode.DAMAGED_GAME,
    TogetherRefusal.NOT_A_MEMBER,
    TogetherRefusal.IS_A_DAILY,
)


class Presenter:
    board: Board  # the last that was shown, even while a review covers it

    def __init__(self, door: Door, session: TableSession, concurrency: ConcurrencyLimit) -> None:
        self._door, self._session, self._concurrency = door, session, concurrency
        self.has_board = False
        self.preferences = Preferences()
        self._current: BoardId | None = None  # the current game, as this table last saw it
        self._cover: Callable[[], Json] | None = None  # draws the scene that is on show in the board's place

    @property
    def is_covered(self) -> bool:
        return self._cover is not None

    @property
    def group_id(self) -> int | None:
        return self.board.owner_id if self.has_board and self.board.is_shared else None

    @property
    def language(self) -> str:
        return language_for(self.preferences.language or self._session.language)

    async def ask(self, command: Command[View]) -> View:
        async with self._concurrency.slot():
            return await self._door.do(self._session.player, InSession(self._session, command))

    async def first_update(self) -> Json:
        return self.show(await self._current_game(Show(None)))

    async def follow(self) -> Json:
        board = await self._current_game(Peek(None))
        if board.id == self._current and board.id.game_id != self.board.id.game_id:
            board = await self._current_game(
                Peek(BoardId(self.board.id.game_id))
            )  # an earlier game is on show
        else:
            self._current = board.id
        has_other_names = board.is_shared and board.about != self.board.about
        if (board.id, board.preferences) == (self.board.id, self.preferences) and not has_other_names:
            return {}
        if self._cover and board.id == self.board.id:
            self.board, self.preferences = board, board.preferences
            return self.show_other(self._cover)
        return self.show(board)

    def show(self, board: Board) -> Json:
        before = self.board if self.has_board else None
        self.board, self.preferences, self.has_board, self._cover = board, board.preferences, True, None
        if board.is_current or before is None:
            self._current = board.id
        with speaking(self.language):
            scene = board_scene(board)
            update: Json = {"scene": scene, "said": announcements.of_change(before, board, scene)}
            if board.about.was_taken_back and not board.ending:
                # A miss is taken back, so the page must drop the moves that were queued behind it.
                update |= announcements.refused(prompt(board) or "")
            return update

    def show_other(self, draw: Callable[[], Json]) -> Json:
        """Show a view that is no board. It is drawn again if the player's settings change."""
        with speaking(self.language):
            update = draw()
        if isinstance(scene := update.get("scene"), dict):
            self._cover, scene["theme"] = draw, theme_named(self.preferences.cards)
        return update

    def has_seen(self, board: BoardId | None) -> bool:
        game_id, revision = self.board.id
        return board is not None and board.game_id == game_id and (board.revision or 0) <= (revision or 0)

    def explain(self, refusal: Refusal) -> Json:
        shown = self.show(refusal.board) if refusal.board else {}
        return shown | announcements.refused(refusal_words(refusal))

    def answer_resent(self, card: str, meant_for: BoardId) -> Json:
        """A request came again after a lost connection, and the game has moved on. Was that its doing?"""
        is_next = self.board.id == (meant_for.game_id, (meant_for.revision or 0) + 1)
        # On a group's board, someone else may have moved that card.
        if (
            is_next
            and not self.board.is_shared
            and any(str(move.card) == card for move in self.board.last_turn)
        ):
            return {"scene": board_scene(self.board)}
        return announcements.refused(_("Connected again. This is your game as it is saved."))

    async def _current_game(self, command: Command[Board]) -> Board:
        try:
            return await self.ask(command)
        except Refusal as refusal:
            if refusal.board:
                return refusal.board
            if refusal.code not in _NO_CURRENT_GAME:
                raise
        return await self.ask(Resume())
