from tests.dominatus.test_first_release import STORED
from tests.hosting.conftest import new_database


def test_an_event_that_would_now_be_counted_differently_still_verifies(elsewhere):
    site = elsewhere(**new_database())
    site.run("restore", STORED / "gone-home.backup.gz")
    assert "Campaigns verified: 1." in site.run("verify").stdout
