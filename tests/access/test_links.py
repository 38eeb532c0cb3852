"""What a seat's private link opens, beyond the rows that try every page with one."""

import pytest

from tests.access.audiences import OWNERS_LINK
from tests.access.visits import visit
from warledger.models import Seat

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("change", [{"is_officer": True}, {"removed": True}])
def test_an_opened_link_gives_no_officers_seat_and_no_removed_one(world, change):
    assert visit(world, OWNERS_LINK, "get", "/campaigns/{club}/").status == 200
    Seat.objects.filter(pk=world.ids["club_owner"]).update(**change)
    assert visit(world, OWNERS_LINK, "get", "/campaigns/{club}/").status == 404


def test_the_latest_link_of_a_removed_seat_is_dead(world, client):
    Seat.objects.filter(pk=world.ids["club_vacant"]).update(removed=True)
    assert client.get(world.fill("/{club_invitation}")).status_code == 404


def test_opening_a_link_marks_no_other_seat_as_in_use(world, client):
    Seat.objects.update(link_opened=None)
    client.post(world.fill("/{club_invitation}"), {"open": ""})
    assert [seat.name for seat in Seat.objects.exclude(link_opened=None)] == ["Vacant"]
