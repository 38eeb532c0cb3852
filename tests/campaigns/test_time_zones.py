from datetime import UTC, datetime

from tests.clients import refused, text_of


def test_the_log_is_in_the_campaigns_time(club, force):
    club.api.patch(club.path, time_zone="Pacific/Auckland")
    club.campaign.entries.update(at=datetime(2026, 6, 1, 20, 30, tzinfo=UTC))
    assert "2 Jun 2026, 08:30" in text_of(club.browser.get(f"/{club.path}log/"))


def test_an_unknown_zone_is_refused(club):
    with refused("unknown-time-zone"):
        club.api.patch(club.path, time_zone="../Terra")
    with refused("unknown-time-zone"):
        club.api.post("campaigns/", name="Far", system="crusade", time_zone="Mars/Olympus")
