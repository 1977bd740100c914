"""What the Journey says, in either front end."""

from bastion.core.views import Board
from bastion.engine.levels import CHAPTER_IDEAS, CHAPTERS, LAST_LEVEL, LEVELS_A_CHAPTER, level, levels_in
from bastion.engine.puzzles import Idea
from bastion.features.journey.refusals import JourneyRefusal
from bastion.features.journey.views import (
    MOST_STARS,
    AboutJudgedLevel,
    AboutLevel,
    Mistake,
    Opening,
    Progress,
    Standing,
)
from bastion.words import _, later, plural
from bastion.words.base import BoardWords, FeatureWords
from bastion.words.moves import turn_words
from bastion.words.puzzles import StepsWords
from bastion.words.reasons import IDEAS, caption_words, cost_words, idea_tip, warm_up_words
from bastion.words.scores import moves_words

_STARS_A_CHAPTER = MOST_STARS * LEVELS_A_CHAPTER


def stars(count: int) -> str:
    return "⭐" * count + "☆" * (MOST_STARS - count)


def progress_words(progress: Progress) -> str:
    if progress.next_level is None:
        return _("Journey: every level won · {stars} ⭐", stars=progress.stars)
    return _("Journey: level {number} · {stars} ⭐", number=progress.next_level, stars=progress.stars)


def chapter_name(chapter: int) -> str:
    if idea := CHAPTER_IDEAS[chapter - 1]:
        name = _(IDEAS[idea])
        return name[0].upper() + name[1:]
    return _("First steps") if chapter == 1 else _("Whole deals")


def chapter_title(chapter: int) -> str:
    return _("Chapter {number}: {name}", number=chapter, name=chapter_name(chapter))


def chapter_stars(progress: Progress, chapter: int) -> str:
    return f"{progress.by_chapter[chapter - 1]}/{_STARS_A_CHAPTER} ⭐"


def map_lines(progress: Progress) -> list[str]:
    """Return the castle in words: a line for each chapter's tower."""
    return [f"{each}. {chapter_name(each)}: {chapter_stars(progress, each)}" for each in CHAPTERS]


def castle_words(progress: Progress) -> str:
    intro = _("Your castle. Each chapter has a tower, which rises with its stars.")
    return " ".join([intro, "; ".join(map_lines(progress))])


def map_prompt(progress: Progress, chapter: int) -> str:
    if progress.has_reached(levels_in(chapter)[0]):
        return _("Each star raises a tower. Play any level again for more.")
    return _("Win level {last} to open this chapter now.", last=levels_in(chapter)[-1])


def level_name(number: int) -> str:
    return _("Level {number}", number=number)


def level_summary(progress: Progress, number: int) -> str:
    par = _("par {moves}", moves=level(number).par)
    return f"{stars(progress.stars_of(number))} · {par}"


def opening_sentence(chapter: int) -> str:
    if idea := CHAPTER_IDEAS[chapter - 1]:
        return idea_tip(idea)
    return _("Now all 52 cards are out: dig for the Aces, and keep a place free.")


def opening_captions(opening: Opening) -> list[str]:
    return [f"{number}. {caption_words(step)}" for number, step in enumerate(opening.steps, start=1)]


def _heading(standing: Standing) -> str:
    return " ".join([stars(standing.stars), _("Solved!")])


def _after_a_win(standing: Standing) -> list[str | None]:
    played = standing.level
    stands = plural("Your best, {count} star, stands.", "Your best, {count} stars, stands.", standing.best)
    lines = [stands if standing.best > standing.stars else None]
    if played.number == LAST_LEVEL:
        lines.append(_("**That was the last level.** You're ready for the day's full deal."))
    elif played.number == levels_in(played.chapter)[-1]:
        lines.append(_("**That ends chapter {number}.** See your castle on the Map.", number=played.chapter))
    return lines


def _jumped_ahead(standing: Standing) -> list[str]:
    return [] if standing.is_reached else [_("Win this level to open its whole chapter.")]


class JudgedLevelWords(StepsWords[AboutJudgedLevel]):
    def name(self, about: AboutJudgedLevel) -> str:
        return level_name(about.standing.level.number)

    def opening(self, board: Board, about: AboutJudgedLevel) -> list[str]:
        if about.basic:
            return [warm_up_words(about.basic)]
        return [*super().opening(board, about), *_jumped_ahead(about.standing)]

    def victory(self, board: Board, about: AboutJudgedLevel) -> list[str | None]:
        standing = about.standing
        to_gain = _("Three stars take no miss and no hint.") if standing.best < MOST_STARS else None
        return [
            _heading(standing),
            *(self.progress(about) if about.miss else []),
            to_gain,
            *_after_a_win(standing),
        ]


class LevelWords(BoardWords[AboutLevel]):
    def title(self, about: AboutLevel) -> str:
        played = about.standing.level
        return f"{level_name(played.number)} · {chapter_name(played.chapter)}"

    def status(self, board: Board, about: AboutLevel) -> str:
        facts = [f"**{moves_words(board.moves)}**", _("par {moves}", moves=about.standing.level.par)]
        return " · ".join([*facts, _("with help")] if about.is_helped else facts)

    def prompt(self, board: Board, about: AboutLevel) -> str | None:
        if about.mistake:
            return _mistake_words(board, about.mistake, about.standing.level.par)
        if about.offers_mistake:
            return _offer_words()
        if board.at_start:
            return " ".join([*_start_words(about), *_jumped_ahead(about.standing)])
        if board.moves == about.standing.level.par:
            return _("Par is out of reach, but any win earns a star. Play on, or Undo.")
        return None

    def victory(self, board: Board, about: AboutLevel) -> list[str | None]:
        standing, par = about.standing, about.standing.level.par
        if board.moves > par:
            result = _("Two stars take at most {near}, and three take {par}.", near=about.two_stars, par=par)
        elif about.is_helped:
            result = _("That's par. Win it without help for the third star.")
        else:
            result = _("That's par: no win is shorter.")
        return [
            _heading(standing),
            " ".join([plural("You won in {count} move!", "You won in {count} moves!", board.moves), result]),
            _offer_words() if about.offers_mistake else None,
            *_after_a_win(standing),
        ]


def _start_words(about: AboutLevel) -> list[str]:
    played = about.standing.level
    goal = plural(
        "Send every card home, in **{count} move** for three stars.",
        "Send every card home, in **{count} moves** for three stars.",
        played.par,
    )
    if played.number == levels_in(CHAPTERS[1])[0]:
        return [goal, _("That's par. From now on no move is taken back for you: try things, and Undo.")]
    if played.number in levels_in(played.chapter)[:3]:
        return [goal, opening_sentence(played.chapter)]
    # The latest of the earlier ideas is the one least practised.
    earlier: tuple[Idea, ...] = played.ideas[:-1]
    return [goal, _("You will also need to: {idea}.", idea=_(IDEAS[earlier[-1]]))] if earlier else [goal]


def _offer_words() -> str:
    return _("That misses par again. **Rewind** shows the move that cost it, as help.")


def _mistake_words(board: Board, mistake: Mistake, par: int) -> str:
    move = turn_words(board.position, mistake.moves)
    sentences = [
        _("Rewound to just before move {number}, **{move}**.", number=mistake.move_number, move=move),
        cost_words(mistake.cost, par) if mistake.cost else _("I found no win as short after that."),
    ]
    if mistake.buries:
        sentences.append(_("It buries {card}, which has to go home first.", card=mistake.buries.label))
    return " ".join(sentences)


WORDS = FeatureWords(
    boards={AboutJudgedLevel: JudgedLevelWords(), AboutLevel: LevelWords()},
    refusals={
        JourneyRefusal.LEVEL_CLOSED: later("That level isn't open yet. Win level {before} or {last} first."),
        JourneyRefusal.TRY_FIRST: later("You can skip a level once you have reached it and had a real try."),
        JourneyRefusal.LEVEL_OVER: later("You have won that level. Tap Next, or Again."),
        JourneyRefusal.NOT_IN_A_LEVEL: later(
            "That is for whole games. In a level, tap Hint if you're stuck."
        ),
        JourneyRefusal.TUTORIAL_GONE: later("The lessons are now the Journey. Here is your next level."),
    },
)
