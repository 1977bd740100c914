"""What /result shows an admin: facts, and no verdict."""

from datetime import date

from discord import ButtonStyle

from bastion.features.rankings.views import CheckedResult, Contest, Facts, MembersDay
from bastion.words import _, in_context, number, plural
from bastion.words.days import day_name
from bastion.words.rankings import contest_name, result_words
from cogs.kit.clicks import click_id
from cogs.kit.markup import moment, name_of
from cogs.kit.panel import panel
from cogs.kit.screen import Control, Screen, Upload, button


def checked_screen(checked: MembersDay) -> Screen:
    lines = []
    for result in checked.results:
        score = result_words(result.contest, result.score, result.aided)
        lines.append(f"**{contest_name(result.contest)}** · {score}")
        lines += [_("Struck from this server's rankings.")] if result.is_struck else []
        lines += _facts(result.facts) if result.facts else [_("It was won before I kept such details.")]
    if checked.secret_until:
        lines.append(
            "-# "
            + _(
                "Replays open {when}, once the day has ended everywhere.",
                when=moment(checked.secret_until, "R"),
            )
        )
    title = f"{name_of(checked.member_id, checked.name)} · {day_name(checked.day)}"
    return panel(title, lines, [row for result in checked.results for row in _rows(checked, result)])


def result_replay_screen(picture: bytes, member_id: int, day: date, contest: Contest) -> Screen:
    title = f"{contest_name(contest)} · {day_name(day)}"
    return Screen(
        title=title, picture=Upload(picture, f"{contest}-{day}-{member_id}.gif", _("A replay of the win."))
    )


def _facts(facts: Facts) -> list[str]:
    minutes, seconds = divmod(facts.seconds, 60)
    time = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if not facts.longest_list:
        pasted = _("Moves pasted as one list: no")
    elif facts.longest_list >= facts.moves:
        pasted = _("Moves pasted as one list: yes")
    else:
        pasted = plural(
            "Moves pasted as one list: {listed} of its {count} move",
            "Moves pasted as one list: {listed} of its {count} moves",
            facts.moves,
            listed=facts.longest_list,
        )
    return [
        _(
            "Tries: {tries} · undos: {undos} · time: {time}",
            tries=number(facts.tries),
            undos=number(facts.undos),
            time=time,
        ),
        pasted,
    ]


def _rows(checked: MembersDay, result: CheckedResult) -> list[list[Control]]:
    which = checked.member_id, checked.day, result.contest
    label = in_context("button", "Put back") if result.is_struck else in_context("button", "Strike")
    style = ButtonStyle.success if result.is_struck else ButtonStyle.danger
    can_replay = result.facts is not None and not checked.secret_until
    name = [button(contest_name(result.contest), f"idle:{result.contest}", enabled=False)]
    replay = button(in_context("button", "Replay"), click_id("result-replay", *which), enabled=can_replay)
    strike = button(label, click_id("strike", *which, not result.is_struck), style)
    return [name if len(checked.results) > 1 else [], [replay, strike]]
