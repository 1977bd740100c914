"""Players in several servers do anything at all, in any order, and four promises hold after each step."""

import asyncio
import shutil
from collections import defaultdict
from datetime import timedelta
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from bastion import Variant
from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import MakeMoves, Restart, Show, Undo
from bastion.core.refusals import Refusal
from bastion.core.views import Ending
from bastion.features.accounts.commands.account import DeleteData, ExportData
from bastion.features.daily.commands import OpenDaily
from bastion.features.daily.views import AboutDaily
from bastion.features.practice.commands.records import SeeRecord
from bastion.features.rankings.views import Period
from bastion.features.reviews.commands import ReviewGame
from bastion.features.servers.commands.setup import HideOrShow
from tests.club import CHANNEL, SERVER, Club, line_of
from tests.world import FIRST_DAY, Clock

SERVERS = (SERVER, SERVER + 1)
DEALS = ((Variant.BASTION, 3), (Variant.BASTION, 2), (Variant.FORTRESS, 2))
LAST_DAY = FIRST_DAY + timedelta(2)  # those up to here are prepared

anyone = st.tuples(st.integers(0, 2), st.sampled_from(SERVERS))


class Tally:
    """What one player has done, kept apart from the bot."""

    def __init__(self):
        self.helped, self.settings = set(), {}
        self.best = {}  # by game id: its game, and its best (aided, moves)
        self.given_up = {}  # by game id: its game
        self.has_moved_on = {}  # a daily's game id, by day


class Machine(RuleBasedStateMachine):
    def __init__(self, database):
        super().__init__()
        self.runner, self.club = asyncio.Runner(), Club(database, Clock())
        self.run = self.runner.run
        self.run(self.club.open())
        self.guests = [self.club.guest() for _ in range(3)]
        self.tallies, self.hidden, self.shares = defaultdict(Tally), set(), []
        self.shown = []  # all that has come out of the door in this step

    def teardown(self):
        self.run(self.club.app.close())
        self.runner.close()

    def guest(self, who):
        return self.guests[who[0]].at(who[1])

    def attempt(self, doing):
        self.club.skip(seconds=61)  # past every rate limit
        try:
            view = self.run(doing)
        except Refusal as refusal:
            self.shown.append((refusal.values, refusal.board))
            return None
        self.shown.append(view)
        return view

    def deal_of(self, board):
        if isinstance(board.about, AboutDaily):
            return Variant.BASTION, self.run(self.club.daily(board.about.day)).deal
        return board.about.variant, board.about.deal

    def note(self, guest, board, *, is_a_turn=False):
        if board is None:
            return
        tally, deal = self.tallies[guest.id], self.deal_of(board)
        is_daily = isinstance(board.about, AboutDaily)
        if board.advice or (is_a_turn and tally.settings.get("coach") and not is_daily):
            tally.helped.add(deal)
        assert board.about.is_helped >= (deal in tally.helped), "help was forgotten"
        assert is_daily or board.about.is_helped == (deal in tally.helped), "help was invented"
        if is_daily and board.has_moved:
            tally.has_moved_on[board.about.day] = board.id.game_id
        if is_a_turn and board.ending is Ending.WON:
            win = deal[0], (board.about.is_helped, board.moves)
            tally.best[board.id.game_id] = min(win, tally.best.get(board.id.game_id, win))

    def start(self, guest, starting):
        if board := self.attempt(starting):
            self.note(guest, board)
            if board.about.given_up:
                self.tallies[guest.id].given_up[board.about.given_up] = self.slots[guest.id]
            if not isinstance(board.about, AboutDaily):
                self.slots[guest.id] = board.about.variant

    @initialize(deal=st.sampled_from(DEALS))
    def sit_down(self, deal):
        self.slots = {}
        for seat in range(3):
            self.deal((seat, SERVER), deal)

    @rule(who=anyone, deal=st.sampled_from(DEALS))
    def deal(self, who, deal):
        self.start(self.guest(who), self.guest(who).deal(deal[1], deal[0]))

    @rule(who=anyone)
    def open_daily(self, who):
        self.start(self.guest(who), self.guest(who)(OpenDaily()))

    @rule(who=anyone, which=st.integers(0, 9))
    def accept(self, who, which):
        if self.shares:
            self.start(self.guest(who), self.guest(who).accept(self.shares[which % len(self.shares)][1]))

    @rule(who=anyone, turn=st.sampled_from(["move", "undo", "restart", "win", "win slowly"]))
    def take_a_turn(self, who, turn):
        guest = self.guest(who)
        if not (board := self.attempt(guest(Show(None)))):
            return
        commands = {"undo": [Undo(None)], "restart": [Restart(None)]}.get(turn)
        if turn == "move":
            commands = [MakeMoves(None, str(move)) for move in board.position.legal_moves()[:1]]
        elif not commands:
            game, deal = self.deal_of(board)
            commands = [Restart(None), MakeMoves(None, line_of(deal, game, detours=turn != "win"))]
        for command in commands:
            self.note(guest, self.attempt(guest(command)), is_a_turn=True)

    @rule(who=anyone, agreed=st.booleans())
    def hint(self, who, agreed):
        self.note(self.guest(who), self.attempt(self.guest(who)(Hint(None, agreed=agreed))))

    @rule(who=anyone)
    def review(self, who):
        if review := self.attempt(self.guest(who)(ReviewGame(None, agreed=True))):
            self.tallies[self.guest(who).id].helped.add(self.deal_of(review.board))

    @rule(who=anyone, name=st.sampled_from(["coach", "rankings", "public", "autoplay"]), value=st.booleans())
    def change_a_setting(self, who, name, value):
        self.run(self.guest(who).set(**{name: value}))
        self.tallies[self.guest(who).id].settings[name] = value

    @rule(who=anyone)
    def share(self, who):
        guest = self.guest(who)
        board = self.attempt(guest(Show(None)))
        if board and (shared := self.attempt(guest.share(board, CHANNEL + who[1]))) and shared.replay:
            self.shares.append((who[1], shared))

    @rule(who=anyone)
    def hide_or_show(self, who):
        self.run(self.club.admin.at(who[1])(HideOrShow(self.guest(who).id)))
        self.hidden ^= {(self.guest(who).id, who[1])}

    @rule(who=anyone)
    def export(self, who):
        with self.attempt(self.guest(who)(ExportData(10**7))).file as file:
            self.shown.append(file.read())

    @rule(who=anyone)
    def delete(self, who):
        self.run(self.guest(who)(DeleteData()))
        self.tallies.pop(self.guest(who).id, None)

    @rule(to_the_next_day=st.booleans())
    def restart(self, to_the_next_day):
        self.run(self.club.restart())
        self.club.skip(days=to_the_next_day and self.club.today < LAST_DAY)

    @invariant()
    def the_hidden_and_the_deleted_are_ranked_nowhere(self):
        for server in SERVERS:
            onlooker = self.club.admin.at(server)
            rankings = [self.run(onlooker.leaderboard(period)) for period in (Period.TODAY, Period.ALL_TIME)]
            challenges = [
                self.run(onlooker.challenge(shared)) for where, shared in self.shares if where == server
            ]
            rankings += [challenge.ranking for challenge in challenges]
            winners = {each.player_id for ranking in rankings for each in ranking.standings}
            for player_id in winners | {challenge.sender_id for challenge in challenges} - {None}:
                assert player_id in self.tallies and (player_id, server) not in self.hidden
                assert self.tallies[player_id].settings.get("rankings", True)
            assert all(self.tallies[player_id].best for player_id in winners)

    @invariant()
    def records_agree_with_the_games(self):
        for guest in self.guests:
            tally = self.tallies.get(guest.id, Tally())
            lapsed = {
                game: Variant.BASTION for day, game in tally.has_moved_on.items() if day < self.club.today
            }
            lost = {game: (variant, None) for game, variant in (lapsed | tally.given_up).items()}
            recorded = {}
            for variant in (Variant.BASTION, Variant.FORTRESS):
                self.shown.append(record := self.run(guest(SeeRecord(variant))))
                recorded |= {result.game_id: (variant, result.win) for result in record.results}
            assert recorded == lost | tally.best

    @invariant()
    def todays_deal_is_a_secret(self):
        shown, self.shown = repr(self.shown), []
        assert str(self.run(self.club.daily()).deal) not in shown


@pytest.fixture
def fresh_database(prepared_database, tmp_path, request):
    numbers = count()

    def make():
        if request.config.getoption("--postgres"):
            return request.getfixturevalue("cluster").create(request.getfixturevalue("postgres_template"))
        return shutil.copy(prepared_database, tmp_path / f"{next(numbers)}.sqlite3")

    return make


@pytest.mark.slow
def test_the_promises_hold_whatever_anyone_does(fresh_database):
    run_state_machine_as_test(
        lambda: Machine(fresh_database()), settings=settings(max_examples=25, stateful_step_count=40)
    )
