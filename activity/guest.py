"""A player at one table: what they are being shown, and their way to the door."""

from activity.bounds import Turnstile
from activity.scenes import speech
from activity.scenes.game_scene import board_scene
from activity.scenes.panels import question_panel
from activity.scenes.parts import Json
from bastion.play.door import Play
from bastion.play.door.command import Command, View
from bastion.play.door.moving import Show
from bastion.play.door.seating import Peek, Seated
from bastion.play.door.starting import Resume
from bastion.play.refusals import Refusal, Why
from bastion.play.views.board import Board, BoardId
from bastion.play.views.profile import Preferences
from bastion.play.views.seat import Seat
from bastion.words import _, language_for, speaking
from bastion.words.boards import prompt
from bastion.words.refusals import refusal_words

_NOTHING_AT_HAND = (Why.NO_GAME, Why.DAMAGED_GAME)


class Guest:
    board: Board  # the last that was shown, even while a review covers it

    def __init__(self, play: Play, seat: Seat, turnstile: Turnstile) -> None:
        self._play, self._seat, self._turnstile = play, seat, turnstile
        self.has_arrived = False
        self.preferences = Preferences()
        self.go_ahead: Command[object] | None = None  # the answer yes to the last question

    @property
    def language(self) -> str:
        return language_for(self.preferences.language or self._seat.language)

    async def ask(self, command: Command[View]) -> View:
        async with self._turnstile.passing():
            return await self._play.do(self._seat.player, Seated(self._seat, command))

    async def arrive(self) -> Json:
        return self.show(await self._at_hand(Show(None)))

    async def follow(self) -> Json:
        board = await self._at_hand(Peek(None))
        is_the_same = (board.id, board.preferences) == (self.board.id, self.preferences)
        return {} if is_the_same else self.show(board)

    def show(self, board: Board) -> Json:
        before = self.board if self.has_arrived else None
        self.board, self.preferences, self.has_arrived = board, board.preferences, True
        with speaking(self.language):
            scene = board_scene(board)
            update: Json = {"scene": scene, "said": speech.of_change(before, board, scene)}
            # A miss is taken back, so the page must drop the moves that were queued behind it.
            return update | speech.refused(prompt(board) or "") if board.miss and not board.ending else update

    def has_seen(self, board: BoardId | None) -> bool:
        game_id, revision = self.board.id
        return board is not None and board.game_id == game_id and (board.revision or 0) <= (revision or 0)

    def explain(self, refusal: Refusal) -> Json:
        if refusal.go_ahead:
            self.go_ahead = refusal.go_ahead
            return {"panel": question_panel(refusal)}
        return (self.show(refusal.board) if refusal.board else {}) | speech.refused(refusal_words(refusal))

    def account_for(self, card: str, meant_for: BoardId) -> Json:
        """A request came again after a lost connection, and the game has moved on. Was that its doing?"""
        is_next = self.board.id == (meant_for.game_id, (meant_for.revision or 0) + 1)
        if is_next and any(str(move.card) == card for move in self.board.last_turn):
            return {"scene": board_scene(self.board)}
        return speech.refused(_("Connected again. This is your game as it is saved."))

    async def _at_hand(self, command: Command[Board]) -> Board:
        try:
            return await self.ask(command)
        except Refusal as refusal:
            if refusal.board:
                return refusal.board
            if refusal.why not in _NOTHING_AT_HAND:
                raise
        return await self.ask(Resume())
