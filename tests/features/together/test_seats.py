"""Sessions at the table that sit at a group's game."""

from bastion.core.commands.moves import MakeMoves, Peek, Show
from bastion.core.views import BoardId
from bastion.engine.cards import Card
from bastion.features.practice.commands.games import Resume
from bastion.features.servers.commands.membership import note_member_gone
from bastion.features.table.commands import (
    InSession,
    MakeLink,
    StartSession,
    poll_sessions,
    see_company,
    show_presence,
    use_link,
)
from bastion.features.together.commands import StartTogether
from bastion.features.together.refusals import TogetherRefusal as Why
from tests.club import CHANNEL, SERVER, Guest
from tests.features.together.playing import start, winning_moves


class Sitter(Guest):
    def __init__(self, club, session):
        super().__init__(club, session.player)
        self.session, self.key = session, session.key

    async def __call__(self, command, before_waiting=None):
        return await super().__call__(InSession(self.session, command))


async def sit(player, board=None):
    link = await player(MakeLink("en", board and board.id.game_id))
    return Sitter(player.club, await player.club.bot(use_link(link.secret)))


async def test_chat_and_table_are_one_game(club, group):
    ann, ben, _ = group
    await ben.set(cards="two-colour")
    own, board = await ben.deal(2), await ann(start())
    seat = await sit(ben, board)
    board = await ann(MakeMoves(board.id, winning_moves()[0]))
    assert (await club.bot(poll_sessions([seat.key])))[seat.key].current_game == board.id
    board = await seat(MakeMoves(None, winning_moves()[1]))
    assert (board.about.news.name, board.preferences.cards) == ("Ben", "two-colour")
    await ben.refused(MakeMoves(board.id, winning_moves()[2]), Why.JUST_MOVED)
    assert (await seat(Resume())).id == own.id == (await seat(Peek(None))).id
    assert (await seat(StartTogether("en"))).id == board.id == (await seat(Peek(None))).id


async def test_a_seat_reaches_no_other_game(club, alice, bob):
    board, elsewhere, own = await alice(start()), await alice(start(2, CHANNEL + 1)), await alice.deal(3)
    await bob.at(SERVER + 1).refused(MakeLink("en", board.id.game_id), Why.NOT_A_MEMBER)
    seat, plain = await sit(bob, board), await sit(bob)
    for sitter, other in ((seat, elsewhere), (seat, own), (plain, board)):
        assert (await sitter.refused(Show(BoardId(other.id.game_id)))).board is None
    assert (await seat(start(channel=CHANNEL + 1))).id == board.id
    await plain.refused(start(), Why.NEEDS_A_SERVER)
    await club.bot(note_member_gone(SERVER, bob.id))
    await seat.refused(Peek(None), Why.NOT_A_MEMBER)
    await seat(Resume())  # playing on at the table does not make them a member again
    await seat.refused(start(), Why.NEEDS_A_SERVER)
    await seat.refused(Show(BoardId(board.id.game_id)), Why.NOT_A_MEMBER)
    assert (await Sitter(club, await bob(StartSession("en", CHANNEL)))(start())).id == board.id


async def test_people_in_an_activity_start_one(club, alice, bob):
    seats = [Sitter(club, await each(StartSession("en", CHANNEL, "Al"))) for each in (alice, bob)]
    first, second = [await each(StartTogether("en")) for each in seats]
    assert first.id == second.id == (await alice(start())).id
    assert (await seats[0](MakeMoves(None, str(first.position.legal_moves()[0])))).about.news.name == "Al"


async def test_each_sees_who_is_there_and_what_they_hold(club, group):
    board, card = await group[0](start()), Card.parse("9C")
    ann, ben, cy = [await sit(each, board) for each in group]
    await club.bot(poll_sessions([ann.key, cy.key]))
    await club.bot(show_presence(ben.key, card))
    await club.bot(show_presence(cy.key, is_there=False))
    company = (await club.bot(poll_sessions([ann.key])))[ann.key].company
    assert company == ((ann.id, "Ann", None), (ben.id, "Ben", card)) == await club.bot(see_company(CHANNEL))
    club.skip(seconds=30)
    assert (await club.bot(poll_sessions([ann.key])))[ann.key].company == company[:1]
