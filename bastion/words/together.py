"""What a board that is played together says."""

from collections.abc import Callable
from itertools import accumulate
from math import ceil

from bastion.core.refusals import Refusal
from bastion.core.views import Board
from bastion.features.together.refusals import TogetherRefusal
from bastion.features.together.views import (
    AboutTogether,
    Finish,
    HardestMove,
    News,
    Result,
    Trouble,
    TurnKind,
    Wait,
    Waiter,
)
from bastion.words import _, in_context, later, plural
from bastion.words.base import BoardWords, FeatureWords
from bastion.words.moves import game_name, move_words
from bastion.words.scores import moves_words, par_words

_MOST_CHARACTERS_OF_NAMES = 120  # so that the ending fits a phone

_TROUBLES = {
    Trouble.STUCK: later("After it, no card can move."),
    Trouble.NO_WAY_FORWARD: later("After it, no card can ever go home."),
    Trouble.BURIES: later("It buries {card}, which has to go home first."),
    Trouble.LAST_PLACE: later("It fills the last empty place."),
    Trouble.TOO_LITTLE_ROOM: later("It leaves too little room to free every card."),
}
_HEADINGS = {
    Result.WON: later("You won together!"),
    Result.LOST: later("Out of lives"),
    Result.ENDED: later("This game was ended"),
    Result.QUIET: later("Put away after seven quiet days"),
    Result.FULL: later("Put away after too many moves"),
}


def _without_bold(name: str) -> str:
    return name.replace("**", "*\u200b*")


def name_words(name: str | None) -> str:
    return name or _("Someone")


def lives_words(lives: int) -> str:
    return plural("{count} life", "{count} lives", lives)


def wins_words(wins: int) -> str:
    return plural(
        "This server has won {count} game together.", "This server has won {count} games together.", wins
    )


def wait_words(wait: Wait) -> str:
    if not wait.is_sitting_out:
        return plural(
            "It's someone else's turn. If nobody moves, you can go again in {count} second.",
            "It's someone else's turn. If nobody moves, you can go again in {count} seconds.",
            wait.seconds,
        )
    minutes = plural("{count} minute", "{count} minutes", ceil(wait.seconds / 60))
    return _(
        "Your move cost a life, so you sit out. Still to wait: {moves} or {minutes}.",
        moves=moves_words(wait.moves),
        minutes=minutes,
    )


class TogetherWords(BoardWords[AboutTogether]):
    def __init__(self, escape: Callable[[str], str] = _without_bold) -> None:
        self._escape = escape  # keeps a player's name from being read as markup

    def title(self, about: AboutTogether) -> str:
        return _("Together · {game} · deal {deal}", game=game_name(about.variant), deal=about.deal)

    def status(self, board: Board, about: AboutTogether) -> str:
        facts = [
            f"{'❤️' * about.lives} **{lives_words(about.lives)}**".strip(),
            moves_words(board.moves),
            _("{cards}/52 home", cards=board.position.cards_home),
            _hints_words(about.hints),
        ]
        return " · ".join(filter(None, facts))

    def prompt(self, board: Board, about: AboutTogether) -> str:
        """Say what last happened, and who waits. A hint, or a wish for one, takes the news's place."""
        if about.hint:
            news = None
        elif about.hint_askers:
            news = _("💡 {name} wants a hint. If you agree, tap Hint.", name=self._name(about.hint_askers[0]))
        elif about.news:
            news = self.news(about.news)
        else:
            news = _(
                "Take turns to send every card home. Build up or down in suit. A losing move costs a life."
            )
        return "\n".join(filter(None, [news, *map(self._waiter, about.waiters)]))

    def victory(self, board: Board, about: AboutTogether) -> list[str | None]:
        finish, par = about.finish, about.par
        assert finish
        score = moves_words(board.moves) + (f" ({par_words(par)})" if par else "")
        facts = [f"**{score}**", lives_words(about.lives), _hints_words(about.hints)]
        return [
            _(_HEADINGS[finish.result]),
            " · ".join(filter(None, facts)) if board.moves else None,
            self.news(about.news) if about.news and finish.result is Result.LOST else None,
            self._players(finish),
            self._hardest(finish.hardest) if finish.hardest else None,
            wins_words(finish.server_wins) if finish.server_wins else None,
        ]

    def news(self, news: News) -> str:
        if news.move is None:
            return _("An earlier move had lost the game, so I went back. That cost no life.")
        values = {"name": self._name(news.name), "move": move_words(news.before, news.move)}
        if news.kind is TurnKind.MOVE or news.trouble is None:
            return _("{name} played **{move}**.", **values)
        verdict = _(
            "💔 {name} tried **{move}**, which loses the game. I took it back, and it cost a life.", **values
        )
        return " ".join([verdict, _(_TROUBLES[news.trouble], card=news.buried.label if news.buried else "")])

    def _name(self, name: str | None) -> str:
        return self._escape(name_words(name))

    def _waiter(self, waiter: Waiter) -> str:
        name = self._name(waiter.name)
        if not waiter.is_sitting_out:
            return _("⏳ {name} moved last, so waits one move, or a minute.", name=name)
        return plural(
            "⏳ {name} lost a life, so sits out {count} move, or up to ten minutes.",
            "⏳ {name} lost a life, so sits out {count} moves, or up to ten minutes.",
            waiter.moves,
            name=name,
        )

    def _players(self, finish: Finish) -> str | None:
        shown = sum(
            length <= _MOST_CHARACTERS_OF_NAMES
            for length in accumulate(len(name) + 2 for name in finish.names)
        )
        names = [self._name(name) for name in finish.names[:shown]]
        if others := finish.unnamed + len(finish.names) - shown:
            names.append(plural("{count} unnamed player", "{count} unnamed players", others))
        return _("Played by: {names}", names=", ".join(names)) if names else None

    def _hardest(self, hardest: HardestMove) -> str:
        credit = _(
            "⭐ {name} found the hardest move: **{move}** (move {number}).",
            name=self._name(hardest.name),
            move=move_words(hardest.before, hardest.move),
            number=hardest.number,
        )
        traps = plural(
            "At least {count} other move would have lost.",
            "At least {count} other moves would have lost.",
            hardest.traps,
        )
        return f"{credit} {traps}" if hardest.traps else credit


def _hints_words(hints: int) -> str | None:
    return plural("{count} hint", "{count} hints", hints) if hints else None


def _must_wait(refusal: Refusal) -> str:
    return wait_words(Wait(**refusal.values, is_sitting_out=refusal.code is TogetherRefusal.SITTING_OUT))


WORDS = FeatureWords(
    boards={AboutTogether: TogetherWords()},
    refusals={
        TogetherRefusal.NEEDS_A_SERVER: later(
            "To play together, use /together in a server that has added me."
        ),
        TogetherRefusal.TURNED_OFF: later(
            "This server's admins have turned off playing together. Try /play."
        ),
        TogetherRefusal.HIDDEN: later(
            "This server's admins have hidden you, so you can't join in. Ask an admin."
        ),
        TogetherRefusal.NOT_A_MEMBER: later("That game is for its own channel. Start one with /together."),
        TogetherRefusal.IS_A_DAILY: later(
            "That is a day's full deal, and people are still playing it. Use /together for another deal."
        ),
        TogetherRefusal.NOT_WINNABLE: later(
            "I know no way to win that deal. Pick another, or leave the number out."
        ),
        TogetherRefusal.TOO_MANY_BOARDS: later("You have posted a lot of boards. Try again in a minute."),
        TogetherRefusal.JUST_MOVED: _must_wait,
        TogetherRefusal.SITTING_OUT: _must_wait,
        TogetherRefusal.TRIED_ALREADY: later(
            "That move has been tried, and it loses the game. It costs no second life. Pick another."
        ),
        TogetherRefusal.ONE_CARD: later("Move one card. Then it's someone else's turn."),
        TogetherRefusal.ASKED_ALREADY: later(
            "A hint needs a second player to ask. After ten minutes with no move, you can ask alone."
        ),
        TogetherRefusal.NOT_THE_STARTER: later("Only an admin, or whoever began this game, can end it."),
        TogetherRefusal.WOULD_END: later("**End this game for everyone?**"),
    },
    answers={
        TogetherRefusal.WOULD_END: lambda: (
            in_context("button", "End game"),
            in_context("button", "Keep playing"),
        )
    },
)
