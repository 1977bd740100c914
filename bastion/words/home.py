"""What the home screen says, and the names of the places that it leads to."""

from bastion.features.home.views import Destination, Home, Offer
from bastion.words import _, in_context, plural
from bastion.words.days import day_name
from bastion.words.journey import progress_words
from bastion.words.puzzle_records import mini_result_words
from bastion.words.scores import streak_line


def home_title(home: Home) -> str:
    return f"Bastion · {streak_line(home.streak)}" if home.streak.current else "Bastion"


def home_lines(home: Home) -> list[str]:
    """Say how today's Mini stands, and then what else is waiting."""
    lines = [_mini_words(home)]
    if home.solved_here:
        lines.append(plural("{count} has solved it here.", "{count} have solved it here.", home.solved_here))
    if home.unfinished is Destination.FULL_DEAL:
        lines.append(_("Your **Full deal** is unfinished."))
    elif home.unfinished:
        lines.append(_("Your game is waiting under **Play**."))
    return [*lines, progress_words(home.progress)]


def _mini_words(home: Home) -> str:
    if result := home.week[home.today]:
        return _("✅ You solved today's Mini: {result}.", result=mini_result_words(result))
    if home.mini_moves is None:
        return _("Today's **Mini** is a short solitaire puzzle.")
    return plural(
        "Today's solitaire **Mini** is a win in {count} move.",
        "Today's solitaire **Mini** is a win in {count} moves.",
        home.mini_moves,
    )


def week_words(home: Home) -> str:
    """Say what the picture of the week shows."""
    solved = [f"{day_name(day)}: {mini_result_words(result)}" for day, result in home.week.items() if result]
    return "; ".join(solved) or _("No Minis solved this week.")


def destination_name(destination: Destination) -> str:
    return {
        Destination.MINI: in_context("button", "Mini"),
        Destination.JOURNEY: in_context("button", "Journey"),
        Destination.FULL_DEAL: in_context("button", "Full deal"),
        Destination.PLAY: in_context("button", "Play"),
        Destination.RESULTS: in_context("button", "Results"),
        Destination.RECORD: in_context("button", "Record"),
        Destination.PUZZLES: in_context("button", "Puzzles"),
        Destination.RACE: in_context("button", "Race"),
        Destination.TOGETHER: in_context("button", "Play together"),
        Destination.NEW_GAME: in_context("button", "New game"),
        Destination.RECENT_GAMES: _("Recent games"),
        Destination.TABLE: in_context("button", "Table"),
        Destination.REMINDER: _("Reminder"),
        Destination.SETTINGS: in_context("button", "Settings"),
        Destination.PRIVACY: _("Your data"),
        Destination.HELP: in_context("button", "How to play"),
        Destination.SETUP: in_context("button", "Set up"),
    }[destination]


def destination_detail(destination: Destination) -> str | None:
    """Say what a place is for, where its name does not."""
    return {
        Destination.PUZZLES: _("Solve a short puzzle at your level."),
        Destination.RACE: _("Race through puzzles for three minutes, alone or with others."),
        Destination.TOGETHER: _("Solve one deal with the whole channel, taking turns."),
        Destination.NEW_GAME: _("Choose a game, a difficulty or a past day."),
        Destination.RECENT_GAMES: _("Review a recent game, or play it again"),
        Destination.TABLE: _("Drag the cards at a table in your browser."),
        Destination.REMINDER: _("Choose the hour of a DM about your streak, and your time zone."),
        Destination.SETTINGS: _("Change your playing aids, cards, visibility and language."),
        Destination.PRIVACY: _("See, export or delete what is stored about you."),
        Destination.SETUP: _("For admins: the daily post."),
    }.get(destination)


def offer_name(offer: Offer) -> str:
    return {
        Offer.RESULTS: in_context("button", "Results"),
        Offer.NEW: in_context("button", "New"),
        Offer.SHARE: in_context("button", "Share"),
        Offer.REVIEW: in_context("button", "Review"),
        Offer.AGAIN: in_context("button", "Again"),
        Offer.UNDO: in_context("button", "Undo"),
        Offer.RESTART: in_context("button", "Restart"),
        Offer.MENU: in_context("button", "Menu"),
    }[offer]
