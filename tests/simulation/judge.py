"""Judging what Discord ends up showing, by a fresh drawing and by the record of what the players did."""

import re
from collections import Counter
from pkgutil import resolve_name
from unittest.mock import patch

from tests.simulation import clock, internals
from tests.simulation.players import has_threads
from tests.support.loopback import payloads
from tests.support.loopback.payloads import Server


class Judge:
    def __init__(self, fake, players):
        self._fake, self._players = fake, players
        self.wrong = {}  # why, by a message's id or a name for one that is missing

    async def compare_with_fresh_drawings(self, fresh_processes):
        """Each message is drawn by a process that has only just started, and does no jobs."""
        drawn = {}
        for process in fresh_processes:
            draws = {}
            with patch(
                internals.REGISTER, lambda _, kind, draw, *__, draws=draws: draws.update({kind: draw})
            ):
                await process.start(does_jobs=False)
            drawn |= await self._drawings(process, draws)
            await process.kill()
        for message in self._in_servers():
            shown = _summary(message["content"], message["components"])
            if (fresh := drawn.get(message["id"])) is None:
                self.wrong[message["id"]] = f"the bot does not know of it: {shown[0]!r}"
            elif fresh != (shown if fresh[1] else (shown[0], [])):  # an edit with no buttons leaves them
                self.wrong[message["id"]] = f"it shows {shown}, not {fresh}"

    async def _drawings(self, process, draws):
        sql = f"SELECT kind, server_id, item_id, message_id FROM {internals.MESSAGES} WHERE message_id > 0"
        drawn = {}
        for *key, message_id in await process.bot.app.db.rows(sql):
            if process.has(Server(key[1] >> 22)) and key[0] in draws:
                drawing = await draws[key[0]](resolve_name(internals.KEY)(*key))
                parts = process.bot.kit.replies.parts(drawing.screen)
                drawn[str(message_id)] = _summary(parts["content"], parts["view"].to_components())
        return drawn

    def compare_with_the_record(self):
        players = self._players
        for message in self._in_servers():
            server = self._server_of(message)
            if any(each in players.deleted or (server, each) in players.hidden for each in _named(message)):
                self.wrong[message["id"]] = f"it names someone who was removed: {message['content']!r}"
        for server in self._fake.servers:
            self._check_posts(server)
        self._check_reminders()

    def _check_posts(self, server):
        messages, today = self._fake.channels[str(server.channel_id)].values(), clock.now().date()
        boards = [each for each in messages if any(map(_is_a_groups_card, _ids(each)))]
        self._expect_one(f"the group's board in server {server.number}", boards)
        for day in (clock.START.date(), today):
            posts = [each for each in messages if each["embeds"] and f"daily:{day}" in _ids(each)]
            self._expect_one(f"the post of {day} in server {server.number}", posts)
            if posts and has_threads(server):
                self._check_thread(server, day, posts[0]["id"])

    def _check_thread(self, server, day, thread_id):
        if thread_id not in self._fake.threads:
            self.wrong[f"the thread of {day} in server {server.number}"] = "it is missing"
            return
        players, messages = self._players, list(self._fake.channels[thread_id].values())
        batches = Counter(name for each in messages if not each["components"] for name in _named(each))
        for player_id in players.finished[day].keys() - players.deleted:
            is_shown = (server, player_id) in players.members - players.hidden
            if is_shown and batches[player_id] != 1:
                self.wrong[f"{player_id} in thread {thread_id}"] = f"is in {batches[player_id]} batches"

    def _check_reminders(self):
        """Whoever played again, or left, may have done so before their reminder was due."""
        players = self._players
        for player_id in players.reminded:
            reminders = list(self._fake.channels[str(player_id)].values())
            if reminders or player_id not in {*players.deleted, *players.finished[clock.now().date()]}:
                self._expect_one(f"the reminder for {player_id}", reminders)

    def _expect_one(self, name, messages):
        if not messages:
            self.wrong[name] = "it is missing"
        self.wrong |= {each["id"]: f"it is a second copy of {name}" for each in messages[1:]}

    def _in_servers(self):
        dms = set(map(str, self._players.servers_of))
        return [each for each in self._fake.public_messages() if each["channel_id"] not in dms]

    def _server_of(self, message):
        return self._fake.threads.get(message["channel_id"]) or Server.of_channel(message["channel_id"])


def _summary(content, rows):
    return content or "", [
        (each.get("label"), each.get("custom_id")) for row in rows for each in row["components"]
    ]


def _named(message):
    return {int(each) for each in re.findall(r"(?:user|<@)(\d{7})\b", message["content"])}


def _ids(message):
    return [control.get("custom_id", "") for control in payloads.controls(message)]


def _is_a_groups_card(custom_id):
    return custom_id.startswith("together")
