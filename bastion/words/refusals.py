"""Each refusal as a sentence that says what to do next."""

from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action
from bastion.features.accounts.refusals import AccountRefusal
from bastion.features.challenges.refusals import ChallengeRefusal
from bastion.features.daily.refusals import DailyRefusal
from bastion.features.posts.refusals import PostRefusal
from bastion.features.practice.refusals import PracticeRefusal
from bastion.features.puzzles.refusals import PuzzleRefusal
from bastion.features.puzzles.views import AboutMini
from bastion.features.races.refusals import RaceRefusal
from bastion.features.rankings.refusals import RankingRefusal
from bastion.features.rankings.views import Contest
from bastion.features.servers.refusals import ServerRefusal
from bastion.features.shares.refusals import ShareRefusal
from bastion.words import _, in_context, later, number
from bastion.words.days import day_name
from bastion.words.moves import objection_words
from bastion.words.scores import streak_words

_SENTENCES = {
    RefusalCode.NO_GAME: later("You have no game here. Start one with /play."),
    RefusalCode.DAMAGED_GAME: later(
        "That game's record is damaged, so I set it aside. Start another with /play or /daily."
    ),
    RefusalCode.NOT_YOUR_GAME: later("That's someone else's game. Start your own with /play."),
    PracticeRefusal.WATCHING: later("That's someone else's game. You can play the same deal yourself."),
    RefusalCode.GAME_OVER: later("That game is over. Start another with /play."),
    RefusalCode.ALL_HOME: later("Every card is home. Restart to try for fewer moves."),
    RefusalCode.NOTHING_TO_UNDO: later("There is nothing to undo. Tap a card to make a move."),
    RefusalCode.NOTHING_TO_REDO: later("There is nothing to redo. Tap a card to make a move."),
    RefusalCode.AT_THE_START: later("This is the start already. Tap a card to make a move."),
    RefusalCode.NOT_IN_THIS_GAME: later("This game doesn't have that. Bring it back with /board."),
    RefusalCode.NO_SUCH_THING: later("I don't know that button. Bring your game back with /board."),
    PracticeRefusal.NO_SUCH_DEAL: later("A deal is a number from 1 to {last}."),
    PracticeRefusal.DEAL_AND_DIFFICULTY: later(
        "A numbered deal has its own difficulty. Ask for a deal or a difficulty, not both."
    ),
    RefusalCode.REVIEW_LATER: later("A game can be reviewed once it is over. Until then, ask for a hint."),
    RefusalCode.MOVED_MEANWHILE: later("You moved while I was thinking. Ask again with /hint."),
    RefusalCode.DELETED_MEANWHILE: later(
        "Your data was deleted meanwhile, so I stopped. Start afresh with /play."
    ),
    RefusalCode.BOARD_CHANGED: later("This board had changed. Here it is as it stands."),
    DailyRefusal.IS_TODAYS_DAILY: later("That deal is today's daily, so here it is."),
    RefusalCode.DAY_TO_COME: later("That day hasn't come yet. Play today's with /daily."),
    RefusalCode.DAY_LONG_GONE: later("Past days go back one year. Pick a later one."),
    PuzzleRefusal.NO_SUCH_PUZZLE: later("A puzzle is a number from 1 to {last}."),
    PuzzleRefusal.PUZZLE_OVER: later("That puzzle is over. Get another with /puzzle, or go back to /play."),
    PuzzleRefusal.NOT_IN_A_PUZZLE: later(
        "You can't do that here. A wrong move is taken back for you: tap a card."
    ),
    RaceRefusal.RACE_CLOSED: later("It's too late to join that race. Start another with /race."),
    RaceRefusal.RACE_FULL: later("That race has its ten racers. Start another with /race."),
    RaceRefusal.RACED_ALREADY: later("You have had your turn in that race. Start another with /race."),
    RaceRefusal.WOULD_STOP_RACING: later("**Stop racing?** Your score stands, and you can't rejoin."),
    RaceRefusal.TOO_MANY_RACES: later("The limit is {most} races a minute. Try again in a minute."),
    RefusalCode.STILL_SECRET: later(
        "That daily is still being played somewhere in the world. Try again later."
    ),
    RefusalCode.NO_SUCH_ZONE: later(
        "I don't know that time zone. Type a big city near you, such as `New York`."
    ),
    ServerRefusal.ONE_ROLE_TWICE: later("The champions' role can't be the one that I ping. Choose another."),
    RankingRefusal.NO_RESULT: later("That member has no ranked result here for that day."),
    RefusalCode.SHARE_LATER: later("Finish the game, then share it."),
    ShareRefusal.JUST_SHARED: later(
        "You've just shared that here. Share it somewhere else, or again in an hour."
    ),
    ShareRefusal.NO_CHALLENGE: later(
        "This deal cannot be won, so it makes no challenge. Start another with /play."
    ),
    RefusalCode.HIDDEN_HERE: later(
        "This server's admins have hidden you from its rankings, so I can't share here. Ask an admin."
    ),
    ChallengeRefusal.CHALLENGE_GONE: later("That challenge is gone. Start a game with /play."),
    ChallengeRefusal.CHALLENGE_ELSEWHERE: later(
        "That challenge belongs to another server. Start a game with /play."
    ),
    RefusalCode.NOT_AN_ADMIN: later("That needs the Manage Server permission. Ask an admin."),
    ServerRefusal.NOT_SET_UP: later("The daily isn't posted here. Start it with `/setup channel:`."),
    RankingRefusal.SERVER_DORMANT: later(
        "I am no longer in this server. Ask an admin to add me back to see its rankings."
    ),
    ServerRefusal.NO_CHANNEL: later("Choose a channel too: `/setup channel:`."),
    RefusalCode.GAME_FULL: later("A game can hold {most} moves. Undo some, or restart."),
    RefusalCode.TOO_MANY_GAMES: later("The limit is {most} new games a minute. Try again in a minute."),
    RefusalCode.TOO_MANY_HINTS: later("The limit is {most} hints a minute. Try again in a minute."),
    ShareRefusal.TOO_MANY_SHARES: later("The limit is {most} shares a minute. Try again in a minute."),
    AccountRefusal.TOO_MANY_EXPORTS: later("The limit is {most} exports a minute. Try again in a minute."),
    AccountRefusal.EXPORT_TOO_LARGE: later(
        "Your data is too large to send here. Ask whoever runs this bot for it."
    ),
    RefusalCode.STILL_WORKING: later("I'm still working on your last request. Try again in a moment."),
    RefusalCode.SOLVER_BUSY: later("The solver is busy. Try again in a few seconds."),
    RefusalCode.DATABASE_BUSY: later(
        "My database is busy, so that wasn't saved. Nothing is lost: try again in a moment."
    ),
    RefusalCode.DATABASE_DOWN: later(
        "I can't reach my database just now. Your game is safe: try again in a moment."
    ),
    RefusalCode.DISK_FULL: later(
        "My disk is full, so that wasn't saved. Your game is as it was: try again later."
    ),
}
_COST_OF_HELP = {
    Action.HINT: later("**After a hint, any win today is aided.**"),
    Action.REWIND: later("**After a rewind, any win today is aided.**"),
    Action.REVIEW: later("**After a review, any win today is aided.**"),
}


def refusal_words(refusal: Refusal) -> str:
    values = refusal.values
    match refusal.code:
        case RefusalCode.BAD_MOVE:
            return objection_words(values["error"])
        case PostRefusal.POST_HAS_ENDED:
            return _("That post's day, {day}, has ended, so here is today's.", day=day_name(values["day"]))
        case RefusalCode.DAY_TO_COME if values.get("contest") is Contest.MINI:
            return _("That day hasn't come yet. Play today's with /mini.")
        case RefusalCode.WHICH_ZONE:
            zones = ", ".join(f"`{zone}`" for zone in values["zones"])
            return _("Which time zone? Send one of these, or a big city near you: {zones}", zones=zones)
        case RankingRefusal.NO_SERVER:
            return " ".join([streak_words(values["streak"]) + ".", _("For a leaderboard, ask in a server.")])
        case PracticeRefusal.WOULD_GIVE_UP if values["is_a_loss"]:
            return _("**Give up this unfinished game?** It will count as a loss.")
        case PracticeRefusal.WOULD_GIVE_UP:
            return _("**Give up this unfinished game?**")
        case RefusalCode.WOULD_BE_HELP if refusal.board and isinstance(refusal.board.about, AboutMini):
            return _(
                "**After a hint, your Mini is aided.** It ranks below unaided ones. Your streak is safe."
            )
        case RefusalCode.WOULD_BE_HELP:
            sentences = [
                _(_COST_OF_HELP[values["action"]]),
                _("It ranks below unaided wins, for half the points. Your streak is safe."),
                _("The win you have stands.") if refusal.board and refusal.board.best else "",
            ]
            return " ".join(sentences).rstrip()
    written = {name: number(value) if type(value) is int else value for name, value in values.items()}
    return _(_SENTENCES[refusal.code], **written)


def answer_labels(question: Refusal) -> tuple[str, str]:
    """For a refusal that has a `go_ahead`: yes, and no."""
    if question.code is PracticeRefusal.WOULD_GIVE_UP:
        return in_context("button", "Start new game"), in_context("button", "Keep playing")
    if question.code is RaceRefusal.WOULD_STOP_RACING:
        return in_context("button", "Stop racing"), in_context("button", "Keep racing")
    yes = {
        Action.HINT: in_context("button", "Use hint"),
        Action.REWIND: in_context("button", "Use rewind"),
        Action.REVIEW: in_context("button", "Use review"),
    }
    return yes[question.values["action"]], in_context("button", "Cancel")
