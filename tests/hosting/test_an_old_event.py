from tests.dominatus.test_format_1 import STORED
from tests.hosting.conftest import new_database


def test_an_event_of_format_1_verifies_though_a_new_count_would_differ(elsewhere):
    site = elsewhere(**new_database())
    site.run("restore", STORED / "gone-home.backup.gz")
    assert "Campaigns verified: 1." in site.run("verify").stdout
