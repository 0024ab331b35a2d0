import pytest

from leaderboards.clubs import founding


@pytest.fixture
def club(ada, bo, cy):
    """Led by ada and bo, with cy as a member."""
    club = founding.found(ada.player, "owls", "Owls")
    club.memberships.create(player=bo.player, leader=True)
    club.memberships.create(player=cy.player)
    return club
