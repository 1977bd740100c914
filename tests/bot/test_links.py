"""The links and contacts that the operator's settings put before players."""

import re
from types import SimpleNamespace

import pytest

from bot.hosting import serving_table
from bot.settings import load_settings
from tests.support.relay import free_port
from tests.world import open_world

POLICY = "https://example.org/privacy"


async def test_with_no_settings_a_player_reads_the_policy_and_learns_whom_to_tell(world):
    tell = f"To report a problem, message {world.bot.application.owner.name} on Discord"
    for command in ("help", "privacy"):
        page = await world.alice.slash(command)
        assert tell in page.text
        policy = await world.alice.click(page, "Privacy policy")
        assert tell in policy.text and "backups for 7 more days" in policy.text
        assert "two years" in policy.text and "30 days" in policy.text
        assert "Delete" in (await world.alice.click(policy, "Back")).buttons


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("https://example.org/a_b_c", "<https://example.org/a_b_c>"),
        ("_me_@example.org", r"\_me\_@example.org"),
    ],
)
async def test_the_operators_policy_and_contact_are_shown(database, contact, shown):
    settings = load_settings({"BASTION_PRIVACY_URL": "example.org/privacy", "BASTION_CONTACT": contact})
    async with open_world(database, operator=settings.operator) as world:
        for command in ("help", "privacy"):
            page = await world.alice.slash(command)
            assert page.buttons["Privacy policy"]["url"] == POLICY
            assert f"To report a problem, contact {shown}" in page.text


async def test_a_policy_on_a_host_with_no_dot_is_linked_as_text(database):
    settings = load_settings({"BASTION_PRIVACY_URL": "http://intranet/privacy", "BASTION_BACKUP_DAYS": "30"})
    async with open_world(database, operator=settings.operator) as world:
        policy = await world.alice.click(await world.alice.slash("privacy"), "Privacy policy")
        assert "<http://intranet/privacy>" in policy.text and "30 more days" in policy.text


def test_the_portal_fills_in_what_the_settings_leave_out():
    team = SimpleNamespace(owner=SimpleNamespace(name="ada"))
    portal = SimpleNamespace(privacy_policy_url=POLICY, team=team, owner=SimpleNamespace(name="team123"))
    operator = load_settings({}).operator.completed_by(portal)
    assert (operator.privacy_url, operator.username) == (POLICY, "ada")
    own = load_settings({"BASTION_PRIVACY_URL": "https://example.com/p"}).operator.completed_by(portal)
    assert own.privacy_url == "https://example.com/p"


@pytest.mark.parametrize(
    "address", ["http://raspberrypi:8090", "http://localhost/table", "http://[::1]:8090"]
)
async def test_a_table_on_a_host_with_no_dot_is_linked_as_text(world, address):
    settings = load_settings({"BASTION_TABLE_PORT": str(free_port()), "BASTION_TABLE_URL": address})
    async with serving_table(world.bot, settings):
        answer = await world.alice.slash("table")
    assert answer.private and not answer.buttons
    assert re.search(f"<{re.escape(address)}/#[\\w-]+>", answer.handle.content)
